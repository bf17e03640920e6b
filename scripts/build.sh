# Keeps the jars of the project at `root` up to date. Sourced after jdk.sh.

# Each build has a folder of its own, so that a rebuild never rewrites the jars under a running shell.
# `current` names the newest, and is as old as the moment at which that build began.
builds=$root/target/launcher

# Sets `build`, and succeeds if no source is newer. Folders count, since deleting a file touches only its folder.
is_current() {
    [ -r "$builds/current" ] && read -r name <"$builds/current" || return 1
    build=$builds/$name
    [ -f "$build/repl.jar" ] &&
        [ -z "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$builds/current" 2>/dev/null)" ]
}

# The lock is a symbolic link to its holder's process id: one step makes both, and a dead holder can be told.
lock() {
    announced=
    until ln -s $$ "$builds/lock" 2>/dev/null; do
        holder=$(readlink "$builds/lock") || continue
        if kill -0 "$holder" 2>/dev/null; then
            [ -n "$announced" ] || echo "weft: waiting for another launch to finish building" >&2
            announced=yes
            sleep 1
        elif [ "$(readlink "$builds/lock")" = "$holder" ]; then
            rm -f "$builds/lock"
        fi
    done
    trap 'rm -f "$builds/lock"' EXIT
    trap 'exit 130' INT
    trap 'exit 143' TERM HUP
}

unlock() {
    trap - EXIT INT TERM HUP
    rm -f "$builds/lock"
}

rebuild() {
    require_maven
    echo "weft: building (the first time also downloads libraries)" >&2
    previous=${build:-}
    build=$builds/build-$(date +%s)-$$
    echo "${build##*/}" >"$builds/next"
    # Maven never removes the copy of a resource whose source is gone.
    rm -rf "$root"/*/target/quick/classes/weft/*/lx
    if ! maven --quiet -Dquick --projects repl --also-make package >"$builds/log" 2>&1; then
        cat "$builds/log" >&2
        echo "weft: the build failed" >&2
        exit 2
    fi
    mkdir "$build"
    cp "$root"/repl/target/quick/lib/*.jar "$root/repl/target/quick/repl.jar" "$build"
    mv "$builds/next" "$builds/current"
    for old in "$builds"/build-*; do
        [ "$old" = "$build" ] || [ "$old" = "$previous" ] || rm -rf "$old"
    done
}

# Sets `build` to a folder of jars that no source is newer than. It writes only to standard error.
require_build() {
    is_current && return
    if ! mkdir -p "$builds" 2>/dev/null || [ ! -w "$builds" ]; then
        echo "weft: cannot build, because $builds is not writable" >&2
        exit 2
    fi
    lock
    is_current || rebuild </dev/null
    unlock
}
