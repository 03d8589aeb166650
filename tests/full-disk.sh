#!/bin/bash
# full-disk.sh - An output that cannot be written is an error, and leaves no file cut short.
. "$(dirname "$0")/harness/common.sh"

# Each output of a.c passes the 1 KiB that fails_when_full allows, and small.c's stays under it.
write_inputs() {
    local i
    for ((i = 0; i < 40; i++)); do
        echo "void function$i(int n, double *a) { for (int i = 0; i < n; i++) a[i] = 1.5; }"
    done > a.c
    echo 'void small(int n, double *a) { for (int i = 0; i < n; i++) a[i] = 1.5; }' > small.c
    echo 'int main(void) { return 0; }' > main.c
}

# complains STATUS MESSAGES
complains() {
    [ "$1" = 1 ] && [[ $2 = *"cannot write"* ]] || die "status $1: $2"
}

prints() {
    write_inputs
    local said
    if [ -w /dev/full ]; then
        said=$("$C2OMP" "$@" 2>&1 > /dev/full)
        complains $? "$said"
    fi
    mkfifo pipe && exec 3<> pipe 4> pipe 3<&-
    said=$("$C2OMP" "$@" 2>&1 >&4)
    complains $? "$said"
    said=$("$C2OMP" "$@" 2>&1 >&-)
    complains $? "$said"
}

# Every file must be as it was.
fails_when_full() {
    mkdir tree && cd tree && write_inputs && echo old | tee out.c > out.json && : > printed
    cp -R . ../before
    local said
    # Under `make coverage`, the limit would also cut short the counters that all tests add to.
    said=$(ulimit -f 1 && GCOV_PREFIX=$scratch/counters "$C2OMP" "$@" 2>&1 > printed)
    complains $? "$said"
    diff -r . ../before
}

loses_its_answers() {
    write_inputs
    "$C2OMP" --explain a.c -o out.c 2> /dev/full
    [ $? = 1 ]
}

writes_through_links() {
    write_inputs
    local long
    long=$(printf 'x%.0s' {1..253}).c
    ln -s "$long" link && "$C2OMP" a.c -o link && [ -L link ] && [ -s "$long" ] || die "dangling"
    ln -s circle circle && ! "$C2OMP" a.c -o circle 2> /dev/null && [ -L circle ]
}

for words in a.c '--diff a.c' '-E a.c' '--pretty a.c' '--dump=deps a.c' --help --version \
    --list-passes 'a.c -o out.c --report=-' 'match -e 1.5 a.c' 'match --json -e 1.5 a.c' \
    'match --list' 'match -e 1.5 --replacement 2 --diff a.c' 'cc --help' 'tune --help'; do
    check "printing: $words" prints $words
done
for words in a.c 'a.c -o out.c' 'a.c -o a.c' 'a.c -o new.c' '--in-place small.c a.c' \
    '--out-dir new/omp small.c a.c' '--diff a.c' 'a.c -o /dev/null --report=out.json' \
    'a.c -o /dev/null --save-plan=plan' 'match -e 1.5 --replacement 2 --autofix a.c' \
    'match --json -e 1.5 a.c'; do
    check "a full disk: $words" fails_when_full $words
done
if have cc && runs_outputs; then
    check "printing: verify" prints verify --rounds=1 main.c
fi
[ ! -w /dev/full ] || check loses_its_answers loses_its_answers
check writes_through_links writes_through_links
finish
