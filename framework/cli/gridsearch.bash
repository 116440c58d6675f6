# Bash completion for gridsearch. Options, plugins and configs come from the program itself.
# shellcheck shell=bash

# Adds the names under a heading of --list, or else files with a suffix.
_gridsearch_names() {
    local program=$1 word=$2 heading=$3 suffix=$4 names
    names=$("$program" --list 2>/dev/null |
        awk -v heading="$heading:" '/^[^ ]/ { on = $1 == heading; next } on && NF { print $1 }')
    local name
    while IFS= read -r name; do
        [[ $name && $name == "$word"* ]] && COMPREPLY+=("$name")
    done <<<"$names"
    ((${#COMPREPLY[@]})) && return
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X "!*$suffix" -- "$word")
}

_gridsearch() {
    local program=${1/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
    # Bash breaks --option=value into three words.
    [[ $word == = ]] && word=
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    COMPREPLY=()
    case $option in
    -p | --plugin) _gridsearch_names "$program" "$word" plugins .so ;;
    -c | --config) _gridsearch_names "$program" "$word" configs .ini ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$program" --help | sed -n 's/^  \(-.,\)\{0,1\} *\(--[a-z-]*\).*/\2/p')
        elif [[ $option == --* ]]; then
            choices=$("$program" --help | awk -v option="$option" \
                '$1 == option && $2 ~ /^[a-z-]+\|/ { gsub(/\|/, " ", $2); print $2 }')
        fi
        mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
        ;;
    esac
}

complete -o default -F _gridsearch gridsearch
