#compdef weft

local -a specs=(
@OPTIONS@
)

_arguments -S $specs '(-)1:script:_files -g "*.lx(-.)"' '*::argument:_files'
