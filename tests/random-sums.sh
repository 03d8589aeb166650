#!/bin/bash
# random-sums.sh [NUMBER | FIRST-LAST]... - Random scans, filters, histograms and counting sorts,
# with their near misses, leave the same memory after translation.
# docs/testing.md describes the checks, and KEEP and THOROUGH.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/random.sh"

here=$srcdir/tests/random/running

# A batch of programs shares a file, and with it the type of its elements.
batch_size=100
types=(int long int short)
wrapped=--wrap=GOMP_parallel,--wrap=GOMP_barrier,--wrap=calloc,--wrap=realloc

run_translation() {
    must gcc "${cflags[@]}" -O2 -DWRAPS_ALLOCATIONS -c "$here/harness.c" \
        "$here/../runtime/backwards.c"
    must gcc "${cflags[@]}" in.c harness.o -o original "-Wl,--wrap=calloc,--wrap=realloc"
    must ./original > want
    must gcc "${cflags[@]}" -fopenmp out.c harness.o backwards.o "-Wl,$wrapped" -o translated
    agrees translated OMP_NUM_THREADS=3 BACKWARDS=1
    agrees translated OMP_NUM_THREADS=5 OMP_THREAD_LIMIT=2
    agrees translated OMP_NUM_THREADS=2 STARVED=1
}

run_thoroughly() {
    must gcc "${cflags[@]}" -O2 out.c "$here/harness.c" -o without-openmp
    agrees without-openmp
    must gcc "${cflags[@]}" -O1 -g -fopenmp -fsanitize=address,undefined -fno-sanitize-recover=all \
        out.c "$here/harness.c" -o sanitized
    agrees sanitized OMP_NUM_THREADS=7
}

# test_programs FIRST LAST
test_programs() {
    local type=${types[$1 / batch_size % ${#types[@]}]}
    local cflags=(-I "$here")
    echo "#define ELEMENT $type" > in.c
    must "$generator" original "$type" "$1" "$2" "$here/sums.txt" >> in.c
    translate_twice "${cflags[@]}" --min-work=0
    jq -r '.matches[] | "\(.rule) \(if .replaced then "taken" else "refused" end)"' report.json \
        >> "$scratch/tally"
    runs_outputs || return 0
    cflags+=(-w "-DELEMENT=$type")
    run_translation
    [ -z "${THOROUGH:-}" ] || run_thoroughly
}

every_rule_was_taken() {
    local rule
    for rule in scan histogram counting-sort; do
        (($(grep -cx "$rule taken" "$scratch/tally") >= 10)) || die "too few loops for: $rule"
    done
}

if ! have gcc || ! have jq; then
    lacking "gcc and jq"
    finish
fi

is_quick=$(($# == 0))
((!is_quick)) || set -- 0-199
check_ranges "$@"
((!is_quick)) || check "every rule was taken" every_rule_was_taken
sort "$scratch/tally" | uniq -c
finish
