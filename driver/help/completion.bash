# Completion for c2omp, which fills in its commands and options: c2omp --bash-completion
# It needs bash 4, but not the bash-completion package.

# _c2omp_options COMMAND - Sets `rows`. Each has a spelling, the kind of its value and any words.
_c2omp_options() {
    case $1 in
HOLE_CASES
    esac
}

# _c2omp_offer PREFIX TYPED COMPGEN-OPTION... - PREFIX is the part of the word before TYPED.
_c2omp_offer() {
    local match
    while IFS= read -r match; do
        COMPREPLY+=("$1$match")
    done < <(compgen "${@:3}" -- "$2")
}

_c2omp_offer_paths() {
    compopt -o filenames 2> /dev/null
    _c2omp_offer "$@"
}

# _c2omp_offer_values OPTION PREFIX TYPED - Fails unless the option takes a value.
_c2omp_offer_values() {
    local row spelling kind words
    for row in "${rows[@]}"; do
        spelling=${row%% *}
        [[ ${spelling%=} == "$1" ]] || continue
        IFS=' ' read -r spelling kind words <<< "$row"
        case $kind in
        none) return 1 ;;
        file) _c2omp_offer_paths "$2" "$3" -f ;;
        folder) _c2omp_offer_paths "$2" "$3" -d ;;
        command) _c2omp_offer "$2" "$3" -c ;;
        list) _c2omp_offer "$2${3%"${3##*,}"}" "${3##*,}" -W "$words" ;;
        word) _c2omp_offer "$2" "$3" -W "$words" ;;
        esac
        return 0
    done
    return 1
}

_c2omp() {
    local commands='HOLE_COMMANDS' command='' rows IFS=$' \t\n'
    local typed=${2-${COMP_WORDS[COMP_CWORD]}} before=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()
    if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
        command=${COMP_WORDS[1]}
    fi
    _c2omp_options "$command"

    # As a rule bash cuts --fp=exact into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        _c2omp_offer_values "$before" '' "${typed#=}"
    elif [[ $before == = ]]; then
        _c2omp_offer_values "${COMP_WORDS[COMP_CWORD - 2]}" '' "$typed"
    elif [[ $typed == -*=* ]]; then
        _c2omp_offer_values "${typed%%=*}" "${typed%%=*}=" "${typed#*=}"
    elif _c2omp_offer_values "$before" '' "$typed"; then
        :
    elif [[ $typed == -I?* ]]; then
        _c2omp_offer -I "${typed#-I}" -d -S /
        compopt -o nospace 2> /dev/null
    elif [[ $typed == -* ]]; then
        _c2omp_offer '' "$typed" -W "${rows[*]%% *}"
        [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2> /dev/null
    else
        ((COMP_CWORD > 1)) || _c2omp_offer '' "$typed" -W "$commands"
        _c2omp_offer_paths '' "$typed" -f
    fi
    return 0
}

complete -F _c2omp c2omp
