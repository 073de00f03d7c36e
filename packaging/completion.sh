# shellcheck shell=bash
# Bash completion for floret. The words come from the program, so they cannot fall behind it.
_floret() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
    if ((COMP_CWORD == 1)); then
        words=$(floret --help | sed -n 's/^  floret \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        words=$(floret "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-[^ ]*\).*/\1/p')
    elif [[ $before == --set || $before == --vary ]]; then
        words=$(floret describe "${COMP_WORDS[2]}" --markdown 2>/dev/null | sed -n 's/^| .\([^ ]*\). |.*/\1=/p')
        compopt -o nospace 2>/dev/null
    elif [[ $before != -* ]]; then
        words=$(floret list | sed '/^$/,$d; s/ .*//')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words//[^[:alnum:][:space:]._\/=-]/}" -- "$word")
}
complete -o default -F _floret floret
