#!/bin/bash
# random-loops.sh [SEED...] - Random loop programs print the same after translation.
# CASES sets how many functions each program has. See tests/random/generate_loops.c.
. "$(dirname "$0")/harness/common.sh"

generator=$(dirname "$C2OMP")/tests/generate-loops
cases=${CASES:-60}

build() {
    gcc -O1 -w -ffp-contract=off -I "$srcdir/tests/random" "$@" || die "gcc refuses $*"
}

translate() {
    "$C2OMP" -I "$srcdir/tests/random" "$@" || die "c2omp fails with status $?" >&2
}

# agrees SEED LABEL COMMAND... - Each case prints one line, which starts with its number.
agrees() {
    local seed=$1 label=$2
    shift 2
    "$@" > got || die "$label: status $? after '$(tail -1 got | cut -d: -f1)'"
    cmp -s want got && return
    diff want got | sed -n "s/^< case \([0-9]*\):.*/$label: differs in generate-loops $seed \1 1/p" |
        head -5
    exit 1
}

same_results() {
    local seed=$1 threads
    "$generator" "$seed" 0 "$cases" > in.c || die "the generator fails"
    build in.c -o original
    ./original > want || die "the original fails"

    translate --min-work=0 in.c > out.c
    grep -q 'pragma omp' out.c || die "no loop was translated"
    build -fopenmp out.c -o translated
    for threads in 1 2 5; do
        agrees "$seed" "$threads threads" env OMP_NUM_THREADS=$threads ./translated
    done
    translate --min-work=0 out.c > again.c
    cmp out.c again.c || die "a second translation changes the output"
}

check_seed() {
    check "seed $1" same_results "$1"
}

[ $# -gt 0 ] || set -- 0 1 3 5
if have gcc; then
    in_parallel check_seed "$@"
else
    lacking gcc
fi
finish
