# Bash completion for weft.

_weft() {
    local current=${COMP_WORDS[COMP_CWORD]} word expected=''
    local -A takes=(
@OPTIONS@
    )

    # What follows the script is the script's, and is taken to be a file. Bash cuts `--workers=2` into three words.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word == = && $expected ]]; then
            continue
        elif [[ $expected ]]; then
            expected=
        elif [[ $word == -* && $word != -- ]]; then
            expected=${takes[$word]-}
        else
            expected=file
            break
        fi
    done

    [[ $current != = ]] || current=
    COMPREPLY=()
    case $expected:$current in
        :-*) mapfile -t COMPREPLY < <(compgen -W "${!takes[*]}" -- "$current") ;;
        :* | file:*) compopt -o default ;;
    esac
}

complete -F _weft weft
