# shellcheck shell=bash
# Bash completion for floret. The words come from the program, so they cannot fall behind it.
_floret() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
    if ((COMP_CWORD == 1)); then
        words=$(floret --help | sed -n 's/^  floret \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        words=$(floret "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-[^ ]*\).*/\1/p')
    elif [[ ${COMP_WORDS[1]} == mutate && $before == --vary ]]; then
        words="shape colours both"
    elif [[ $before == --bounds ]]; then
        words="view whole"
    elif [[ $before == --set || $before == --vary ]]; then
        words=$(floret describe "${COMP_WORDS[2]}" --markdown 2>/dev/null | sed -n 's/^| .\([^ ]*\). |.*/\1=/p')
        compopt -o nospace 2>/dev/null
    elif [[ $before == --pass ]]; then
        words=$(floret render --help | sed -n 's/^  --pass [^ ]* *\([^;]*\);.*/\1,/p' | tr , =)
        compopt -o nospace 2>/dev/null
    elif [[ $before == --denoise ]]; then
        words=$(floret describe sphere --markdown | sed -n 's/^| .film\.denoise. .*(\(.*\)) |$/\1/p')
    elif [[ $before != -* ]]; then
        words=$(floret list | sed '/^$/,$d; s/ .*//')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words//[^[:alnum:][:space:]._\/=-]/}" -- "$word")
}
complete -o default -F _floret floret
