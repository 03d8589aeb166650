#!/bin/bash
# random-lines.sh [NUMBER | FIRST-LAST]... - Random line solvers give the same bits when their lines
# run in step. KEEP=FOLDER keeps the files.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/random.sh"

lines=$srcdir/tests/random/lines
batch_size=20
options=(--min-work=0 --fp=exact --restructure=none)
clang=$(find_clang) || lacking clang

# Batches go through each of these lists in turn. Their lengths have no common factor.
types=("double float" "float double" "float float")
builds=("${CC:-cc} -O1" "${clang:-${CC:-cc}} -O1" "${CC:-cc} -O2 -DC2OMP_NO_DISPATCH"
    "${CC:-cc} -O1 -fsanitize=address,undefined -fno-sanitize-recover=all" "${CC:-cc} -O3")

# test_programs FIRST LAST
test_programs() {
    local batch=$(($1 / batch_size)) element other build
    read -r element other <<< "${types[batch % ${#types[@]}]}"
    read -ra build <<< "${builds[batch % ${#builds[@]}]} -w -ffp-contract=off"
    local flags=(-I "$lines" -DELEMENT="$element" -DOTHER="$other")
    echo "with ${build[*]} ${flags[*]}"
    must "$generator" original "$element" "$1" "$2" "$lines/lines.txt" > in.c
    translate_twice "${options[@]}" "${flags[@]}"
    echo "$(($2 - $1 + 1)) $(grep -c 'c2omp: lines in step' out.c)" >> "$scratch/tally"
    runs_outputs || return 0
    must "${build[@]}" -O0 "${flags[@]}" in.c -lm -o original
    must "${build[@]}" -fopenmp "${flags[@]}" out.c -lm -o translated
    must ./original > want
    agrees translated OMP_NUM_THREADS=3 ASAN_OPTIONS=detect_leaks=0
}

many_ran_in_step() {
    awk '{ all += $1; stepped += $2 } END { exit 4 * stepped < all }' "$scratch/tally"
}

(($#)) || set -- 0-39
check_ranges "$@"
check "a good share of them run in step" many_ran_in_step
awk '{ all += $1; stepped += $2 } END { print stepped " of " all " ran in step" }' "$scratch/tally"
finish
