# list.sh - Reads a list of programs: `[name]` lines, each followed by `key = value` lines.
# Keys before the first name are for every program. Nothing in a list is evaluated by the shell.
# shellcheck shell=bash disable=SC2034 # run.sh uses the variables

# A program's words are added to those for every program, but its single values replace them.
word_keys=(sources with flags arguments check autopar polly c2omp)
single_keys=(timer ignore tolerance margin)

programs=()
declare -A listed=([/tolerance]=1e-9 [/margin]=0) # by NAME/KEY

is_among() {
    local word
    for word in "${@:2}"; do
        [ "$word" != "$1" ] || return 0
    done
    return 1
}

# add_program PLACE NAME
add_program() {
    # The name is also that of a folder of results.
    [[ $2 =~ ^[[:graph:]]+$ && $2 != */* && $2 != .* ]] ||
        die "$1: a name is ASCII without spaces, slashes or a leading dot"
    ! is_among "$2" "${programs[@]}" || die "$1: '$2' is listed twice"
    programs+=("$2")
}

# add_setting PLACE NAME KEY VALUE
add_setting() {
    local status=0
    case $3 in
    tolerance | margin)
        [[ $4 =~ ^[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$ ]] || die "$1: '$4' is not a number"
        ;;
    timer | ignore)
        grep -E -- "$4" /dev/null 2> /dev/null || status=$?
        [ $status != 2 ] || die "$1: '$4' is not a regular expression"
        ;;
    esac
    if is_among "$3" "${word_keys[@]}"; then
        listed["$2/$3"]+=" $4"
    elif is_among "$3" "${single_keys[@]}"; then
        listed["$2/$3"]=$4
    else
        die "$1: unknown key '$3'; the keys are ${word_keys[*]} ${single_keys[*]}"
    fi
}

# read_list FILE - Fills `programs` with the names, in order.
read_list() {
    local line number=0 name=
    if [ ! -f "$1" ] || [ ! -r "$1" ]; then die "cannot read the list $1"; fi
    while read -r line || [ -n "$line" ]; do
        number=$((number + 1))
        line=${line%$'\r'}
        if [[ $line =~ ^\[(.*)\]$ ]]; then
            name=${BASH_REMATCH[1]}
            add_program "$1:$number" "$name"
        elif [[ $line =~ ^([a-z0-9]+)[[:blank:]]*=[[:blank:]]*(.*)$ ]]; then
            add_setting "$1:$number" "$name" "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
        elif [[ -n $line && $line != '#'* ]]; then
            die "$1:$number: expected '[name]' or 'key = value'"
        fi
    done < "$1"
}

# load_settings NAME - Fills `setting`, by key.
load_settings() {
    local key
    for key in "${word_keys[@]}"; do
        setting["$key"]=${listed["/$key"]:-}${listed["$1/$key"]:-}
    done
    for key in "${single_keys[@]}"; do
        setting["$key"]=${listed["$1/$key"]-${listed["/$key"]:-}}
    done
    setting["sources"]=${setting["sources"]:-$1.c}
}
