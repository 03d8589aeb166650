#!/bin/bash
# random-lines.sh [NUMBER | FIRST-LAST]... - Random line solvers give the same bits when their lines
# run in step. KEEP=FOLDER keeps the files.
. "$(dirname "$0")/harness/common.sh"

generator=$(dirname "$C2OMP")/tests/generate-loops
lines=$srcdir/tests/random/lines
batch_size=20
options=(--min-work=0 --fp=exact --restructure=none)
clang=$(find_clang) || lacking clang

# Batches go through each of these lists in turn. Their lengths have no common factor.
types=("double float" "float double" "float float")
builds=("${CC:-cc} -O1" "${clang:-${CC:-cc}} -O1" "${CC:-cc} -O2 -DC2OMP_NO_DISPATCH"
    "${CC:-cc} -O1 -fsanitize=address,undefined -fno-sanitize-recover=all" "${CC:-cc} -O3")

# test_programs FIRST LAST ELEMENT OTHER COMPILER...
test_programs() {
    local flags=(-I "$lines" -DELEMENT="$3" -DOTHER="$4") build=("${@:5}" -w -ffp-contract=off)
    [ -z "${KEEP:-}" ] || { mkdir -p "$KEEP/$1-$2" && cd "$KEEP/$1-$2"; } || exit
    "$generator" original "$3" "$1" "$2" "$lines/lines.txt" > in.c || die "no programs"
    "$C2OMP" "${options[@]}" "${flags[@]}" in.c > out.c || die "c2omp fails"
    "$C2OMP" "${options[@]}" "${flags[@]}" out.c | cmp -s - out.c || die "a second run changes it"
    echo "$(($2 - $1 + 1)) $(grep -c 'c2omp: lines in step' out.c)" >> "$scratch/tally"
    runs_outputs || return 0
    "${build[@]}" -O0 "${flags[@]}" in.c -lm -o serial || die "the original does not compile"
    "${build[@]}" -fopenmp "${flags[@]}" out.c -lm -o translated || die "it does not compile"
    timeout 60 ./serial > expected || die "status $? from the original"
    OMP_NUM_THREADS=3 ASAN_OPTIONS=detect_leaks=0 timeout 60 ./translated > got || die "status $?"
    ! diff expected got | sed -n 's/^< \(program [0-9]*\):.*/\1: other output/p' | grep .
}

check_range() {
    local batch=$((${1%-*} / batch_size))
    local pair=${types[batch % ${#types[@]}]} build=${builds[batch % ${#builds[@]}]}
    # shellcheck disable=SC2086 # both are lists of words
    check "programs $1 ($pair, $build)" test_programs "${1%-*}" "${1#*-}" $pair $build
}

many_ran_in_step() {
    awk '{ all += $1; stepped += $2 } END { exit 4 * stepped < all }' "$scratch/tally"
}

[ -z "${KEEP:-}" ] || KEEP=$(absolute "$KEEP")
: > "$scratch/tally"
(($#)) || set -- 0-39
ranges=$(split_ranges $batch_size "$@") || exit 2
# shellcheck disable=SC2086 # one word for each range
in_parallel check_range $ranges
check "a good share of them run in step" many_ran_in_step
awk '{ all += $1; stepped += $2 } END { print stepped " of " all " ran in step" }' "$scratch/tally"
finish
