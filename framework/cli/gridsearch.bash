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

# Adds the keys that --describe shows for the plugin or the config on the command line.
_gridsearch_keys() {
    local program=$1 word=$2 chosen=() keys i
    for ((i = 1; i < ${#COMP_WORDS[@]} - 1; i++)); do
        [[ ${COMP_WORDS[i]} =~ ^(-p|-c|--plugin|--config)$ ]] || continue
        chosen+=("${COMP_WORDS[i]}")
        [[ ${COMP_WORDS[i + 1]} == = ]] && ((i++))
        chosen+=("${COMP_WORDS[i + 1]}")
    done
    keys=$("$program" "${chosen[@]}" --describe 2>/dev/null |
        sed -n 's/^  \([a-z0-9-]*\.[a-z0-9-]*\) (.*/\1=/p')
    compopt -o nospace 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$keys" -- "$word")
}

_gridsearch() {
    local program=${1/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
    # gridsearch-mpi would start MPI just to print its help, so the serial program answers for it.
    program=${program%-mpi}
    # Bash breaks --option=value into three words.
    [[ $word == = ]] && word=
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    COMPREPLY=()
    case $option in
    -p | --plugin) _gridsearch_names "$program" "$word" plugins .so ;;
    -c | --config) _gridsearch_names "$program" "$word" configs .ini ;;
    -s | --set) _gridsearch_keys "$program" "$word" ;;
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

complete -o default -F _gridsearch gridsearch gridsearch-mpi
