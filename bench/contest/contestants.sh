# contestants.sh - How each contestant builds the program in hand, as $scratch/built/CONTESTANT.
# shellcheck shell=bash disable=SC2154 # run.sh sets the variables

known_contestants=(serial autopar polly hand c2omp c2omp-1)
polly_flags=(-mllvm -polly -mllvm -polly-parallel -mllvm -polly-vectorizer=stripmine -lgomp)
hand_mark='^([[:blank:]]*)/\* by hand: (.*) \*/[[:space:]]*$'
instead_mark='^([[:blank:]]*)/\* by hand, instead: (.*) \*/[[:space:]]*$'
NOTHING_TO_BUILD=77

# Sets `clang` to CLANG, or to the newest clang that has Polly built in.
find_polly() {
    for clang in ${CLANG:-$(compgen -c clang- | grep -E '^clang-[0-9]+$' | sort -ruV) clang}; do
        if echo 'int main(void) { return 0; }' |
            "$clang" -O3 -x c - "${polly_flags[@]}" -o "$scratch/probe" 2> /dev/null; then
            return 0
        fi
    done
    return 1
}

# choose_contestants NAMES - Fills `contestants`. Serial is always first; no names means all
# but those for a device.
choose_contestants() {
    local names name
    read -ra names <<< "${1:-${known_contestants[*]}}"
    for name in "${names[@]}"; do
        is_among "$name" "${known_contestants[@]}" "${device_contestants[@]}" ||
            die "unknown contestant '$name'; the contestants are ${known_contestants[*]}," \
                "and on a device ${device_contestants[*]}"
    done
    contestants=()
    for name in "${known_contestants[@]}" "${device_contestants[@]}"; do
        is_among "$name" serial "${names[@]}" || continue
        is_among "$name" "${known_contestants[@]}" || [ -v device_cc ] || require_device
        if [ "$name" = polly ] && ! find_polly; then
            echo "Polly is left out: no clang here has it (clang-19 on Debian does)."
        else
            contestants+=("$name")
        fi
    done
}

# compile COMMAND... - With what every contestant gets. Sources may be copies, so `quoted` says
# where their headers are.
compile() {
    timeout -v -k 1 "$time_limit" "$@" "${with[@]}" "${quoted[@]}" "${flags[@]}" -lm \
        -o "$scratch/built/$contestant" < /dev/null || return 1
}

build_by_hand() {
    local i copies=()
    grep -qE "$hand_mark|$instead_mark" -- "${sources[@]}" || return $NOTHING_TO_BUILD
    for i in "${!sources[@]}"; do
        copies+=("$scratch/built/hand-$i.c")
        {
            [ ! -f "${sources[i]%.c}.hand.h" ] || cat -- "${sources[i]%.c}.hand.h"
            sed -E -e "s|$hand_mark|\1#pragma \2|" -e "s|$instead_mark|\1\2; return;|" \
                < "${sources[i]}"
        } > "${copies[i]}"
    done
    compile "${cc[@]}" -fopenmp "${copies[@]}"
}

# build_translation COMPILER...
build_translation() {
    local suffix=-$contestant file others=() translated
    [[ $contestant != c2omp* ]] || suffix=
    local mirror=$scratch/built/translated$suffix
    for file in "${with[@]}"; do
        others+=(--with "$file")
    done
    timeout -v -k 1 "$time_limit" "$c2omp" "${flags[@]}" "${own_flags[@]}" "${c2omp_flags[@]}" \
        --report="$results/$program/explanation$suffix.txt" --out-dir "$mirror" "${others[@]}" \
        "${sources[@]}" < /dev/null || return 1
    cp -R "$mirror" "$results/$program"
    mapfile -t translated < <(find "$mirror" -type f | sort)
    compile "$@" -fopenmp "${translated[@]}"
}

# build CONTESTANT FLAGS
build() {
    local contestant=$1 sources with flags own_flags quoted=() file
    read -ra sources <<< "${setting[sources]}"
    read -ra with <<< "${setting[with]}"
    read -ra flags <<< "${common_flags[*]} ${setting[flags]} $2"
    read -ra own_flags <<< "${setting[${contestant%-1}]:-}"
    for file in "${sources[@]}"; do
        quoted+=(-iquote "$(dirname -- "$file")")
    done
    case $contestant in
    serial) compile "${cc[@]}" "${sources[@]}" ;;
    autopar) compile "${cc[@]}" -ftree-parallelize-loops="$threads" "${own_flags[@]}" \
        "${sources[@]}" ;;
    polly) compile "$clang" "${sources[@]}" "${polly_flags[@]}" "${own_flags[@]}" ;;
    hand) build_by_hand ;;
    c2omp) build_translation "${cc[@]}" ;;
    c2omp-1) cp "$scratch/built/c2omp" "$scratch/built/c2omp-1" 2> /dev/null ||
        build_translation "${cc[@]}" ;;
    *) build_for_device ;;
    esac
}
