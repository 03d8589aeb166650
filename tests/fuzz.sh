#!/bin/bash
# fuzz.sh - The inputs that once broke a target of `make fuzz`; it needs no libFuzzer.
# tests/fuzz/kept/TARGET-NAME has `says: TEXT` in a comment, and c2omp's messages must hold the text.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/fuzz/seeds.sh"

replay=${C2OMP%/*}/tests/fuzz/replay
ulimit -S -s hard
ulimit -t 60 -c 0

# glibc spoils freed memory, so that its use shows even without a sanitizer.
export MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0

kept_input() {
    local name=${1##*/} wanted
    wanted=$(sed -n 's/.*says: *//p' "$1" | sed -n 1p)
    [ -n "$wanted" ] || die "it has no 'says:'"
    "$replay" "${name%%-*}" < "$1" > said || die "status $?"
    # The lines that quote the input do not count.
    grep -av 'says:' said | grep -aqF -- "$wanted" || die "no '$wanted' in: $(head -c 1000 said)"
}

# A target whose seeds are all refused would fuzz only the refusals.
seeds_reach_the_passes() {
    local seed
    "seed_$1"
    for seed in *; do
        "$replay" "$1" < "$seed" > .said || die "status $? for $seed"
        ! grep -aq 'error: ' .said && grep -aq '^in\.c:' .said && return
    done
    die "no seed gives a remark or a finding"
}

real_files_are_out_of_reach() {
    echo '#error it was read' > real.h
    printf '#include "%s"\n' real.h "$PWD/real.h" | "$replay" source > said || die "status $?"
    [ "$(grep -c 'cannot find' said)" = 2 ] || die "said: $(cat said)"
}

for input in "$srcdir"/tests/fuzz/kept/*; do
    check "${input##*/}" kept_input "$input"
done
for target in $(basename -s .dict "$srcdir"/tests/fuzz/words/*.dict); do
    check "the seeds of $target" seeds_reach_the_passes "$target"
done
check "real files are out of reach" real_files_are_out_of_reach
finish
