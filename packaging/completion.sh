# shellcheck shell=bash
# Bash completion for floret and floret-view. The words come from the output of floret itself, so
# they cannot fall behind it. The helpers share the local variables of _floret, which is at the end.

# Offers each line of the input that continues $word, with $1 after it. A scene from a stranger may
# name its keys and presets anything, so names that a shell would interpret are left out.
_floret_offer() {
    local line
    while IFS= read -r line; do
        [[ $line == "$word"* && $line =~ ^[[:alnum:]._/:+-]+$ ]] || continue
        COMPREPLY+=("$kept$line${1-}")
        if [[ ${1-} == = ]]; then compopt -o nospace 2>/dev/null; fi
    done
}

# Offers folders, and the files whose endings match the regular expression $1.
_floret_offer_files() {
    local path
    while IFS= read -r path; do
        COMPREPLY+=("$kept$path")
        compopt -o filenames 2>/dev/null
    done < <({ compgen -d -- "$word"; compgen -f -- "$word" | grep -iE "\.($1)$"; } | sort -u)
}

_floret_commands() { floret --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }

# Prints a line for each option of the command: its name, the name of its value, and its choices.
_floret_options() {
    floret help "$command" 2>/dev/null | awk '
        function finish() {
            if (!sub(/.* Choices: /, "", text)) text = ""
            gsub(/[,.]/, "", text)
            if (head) print head, text
            head = text = ""
        }
        /^   / { $1 = $1; text = text " " $0; next }
        { finish() }
        /^  -/ { text = head = substr($0, 3); sub(/  .*/, "", head) }'
}

# The scene's word still has the user's quotes and backslashes. xargs removes them and, unlike eval,
# runs nothing that the word holds.
_floret_describe() {
    local path
    path=$(xargs printf %s <<<"$scene")
    floret describe "${path/#\~/$HOME}" "$@"
} 2>/dev/null

# Completes KEY=VALUE: first the key, and then its value if that is a choice or a switch.
_floret_complete_assignment() {
    if [[ $word != *=* ]]; then
        _floret_offer '=' < <(_floret_describe --markdown | awk -F '`' 'NF > 1 { print $2 }')
        return
    fi
    local key=${word%%=*}
    word=${word#*=}
    _floret_offer < <(_floret_describe --markdown | awk -F '`' -v key="$key" '
        $2 != key { next }
        $4 == "true" || $4 == "false" { print "true\nfalse" }
        match($0, /\([^ ]+(, [^ ]+)*\) \|$/) {
            choices = substr($0, RSTART + 1, RLENGTH - 4)
            gsub(/, /, "\n", choices)
            print choices
        }')
}

# Prints the endings of the files that suit the option, as a regular expression.
_floret_endings() {
    case "$command $option" in
    "render -o") echo 'png|jpe?g|exr|pfm|mp4|webm' ;;
    "mesh -o") echo 'stl|ply|obj|glb|3mf' ;;
    "stitch -o" | *--slice | *--last-frame) echo png ;;
    *--pass | *--heatmap) echo 'png|jpe?g|exr|pfm' ;;
    *--path) echo comp ;;
    *--march) echo glsl ;;
    *--html | *--csv) echo "${option#--}" ;;
    *) echo json ;;
    esac
}

# Completes the value of $option. The help calls that $1, and $2 lists its choices.
_floret_complete_value() {
    local value=$1 choices=${2// /$'\n'}
    case "$option $value" in
    "--preset "*) _floret_offer < <(_floret_describe | sed -n 's/^preset: //p') ;;
    "--device "*) _floret_offer < <(floret devices 2>/dev/null | sed -n 's/^\([0-9]*\):.*/\1/p') ;;
    "--vary KEY="*)
        # Besides keys, this takes the options that say how the GPU traces, and threads.
        _floret_offer '=' < <(echo threads && floret help bench | sed -n '/^How the GPU/,/^$/s/^  --\([^ ]*\).*/\1/p')
        choices=$(_floret_options | awk -v name="--${word%%=*}" '$1 == name { for (i = 3; i <= NF; i++) print $i }')
        if [[ $word == *=* && -n $choices ]]; then
            word=${word#*=}
            _floret_complete_value LIST "$choices"
        else
            _floret_complete_assignment
        fi
        ;;
    *" KEY="*) _floret_complete_assignment ;;
    *" NAME=FILE")
        if [[ $word == *=* ]]; then
            word=${word#*=}
            _floret_offer_files "$(_floret_endings)"
        else
            _floret_offer '=' <<<"$choices"
        fi
        ;;
    *" LIST")
        kept=${word%"${word##*,}"} word=${word##*,}
        _floret_offer <<<"$choices"
        ;;
    *FOLDER) _floret_offer_files / ;; # No file ends so.
    *FILE)
        _floret_offer <<<"$choices"
        _floret_offer_files "$(_floret_endings)"
        ;;
    *) _floret_offer <<<"$choices" ;;
    esac
}

_floret_complete_operand() {
    case $command in
    stitch) _floret_offer_files png ;;
    render | view | mesh | mutate | bench | describe | save)
        _floret_offer < <(floret list | sed '/^$/,$d; s/ .*//')
        _floret_offer_files 'json|glsl|fs|glslf|comp|frag|fract|png'
        ;;
    esac
}

# Fills `words` with the words up to the cursor. Bash splits them at each equals sign, and this joins
# them again.
_floret_join_words() {
    local i
    for ((i = 0; i <= COMP_CWORD; i++)); do
        if ((i > 1)) && [[ ${COMP_WORDS[i]} == = || ${COMP_WORDS[i - 1]} == = ]]; then
            words[-1]+=${COMP_WORDS[i]}
        else
            words+=("${COMP_WORDS[i]}")
        fi
    done
}

_floret() {
    COMPREPLY=()
    local words=()
    _floret_join_words
    [[ ${words[0]} != *floret-view ]] || words=(floret view "${words[@]:1}")
    # `word` is the part that is being completed, and `kept` goes before each offer.
    local word=${words[-1]} kept='' command=${words[1]}
    if ((${#words[@]} == 2)); then
        _floret_offer < <(_floret_commands && printf '%s\n' help --help --version)
        return
    elif [[ $command == help ]]; then
        _floret_offer < <(_floret_commands && echo --man)
        return
    fi

    local name value choices
    local -A value_of choices_of
    while read -r name value choices; do
        value_of[$name]=$value choices_of[$name]=$choices
    done < <(_floret_options)

    # Find the scene, and the option whose value is being typed. Every scene has most of the sphere's keys.
    local scene=sphere option='' earlier
    for earlier in "${words[@]:2:${#words[@]}-3}"; do
        [[ $earlier != --output ]] || earlier=-o
        if [[ -n $option ]]; then
            option=
        elif [[ $earlier != -* ]]; then
            scene=$earlier
        elif [[ -n ${value_of[$earlier]-} ]]; then
            option=$earlier
        fi
    done
    if [[ -z $option && $word == --*=* ]]; then option=${word%%=*} word=${word#*=}; fi

    if [[ -n $option ]]; then
        _floret_complete_value "${value_of[$option]-}" "${choices_of[$option]-}"
    elif [[ $word == -* ]]; then
        _floret_offer < <(printf '%s\n' "${!value_of[@]}" --help | sort)
    else
        _floret_complete_operand
    fi
}

# Where nothing above matches, Bash offers any file.
complete -o default -F _floret floret floret-view
