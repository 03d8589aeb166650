#!/bin/bash
# random-device.sh [NUMBER | FIRST-LAST]... - Random programs that mix regions with host code give the
# same output on a device with memory of its own. KEEP=FOLDER keeps the files.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/device.sh"

generator=$(dirname "$C2OMP")/tests/generate-loops
grammar=$srcdir/tests/random/device
batch_size=10
variants=(collapsed split-swapped combined collapsed-swapped split combined-swapped)

# test_programs FIRST LAST
test_programs() {
    local options=(--target=gpu --min-work=0 -I "$grammar" "--variant=${variants[$1 / batch_size % 6]}")
    [ -z "${KEEP:-}" ] || { mkdir -p "$KEEP/$1-$2" && cd "$KEEP/$1-$2"; } || exit
    "$generator" original unsigned "$1" "$2" "$grammar/device.txt" > in.c || die "no programs"
    "$C2OMP" "${options[@]}" in.c > out.c || die "c2omp fails"
    "$C2OMP" "${options[@]}" out.c | cmp -s - out.c || die "a second run changes it"
    runs_outputs || return 0
    "${device_cc[0]}" -w -I "$grammar" in.c -o serial || die "the original does not compile"
    "${device_cc[@]}" -O0 -g0 -w -I "$grammar" out.c -o device || die "it does not compile"
    timeout 60 ./serial > expected || die "status $? from the original"
    on_device ./device > got 2> log || die "status $? after $(tail -1 got)"
    (($(launches log) > $2 - $1)) || die "hardly a region ran"
    ! diff expected got | sed -n 's/^< \(program [0-9]*\):.*/\1: other output/p' | grep .
}

check_range() {
    check "programs $1" test_programs "${1%-*}" "${1#*-}"
}

find_device || { lacking "clang's host device" && finish; }
[ -z "${KEEP:-}" ] || KEEP=$(absolute "$KEEP")
(($#)) || set -- 0-19
ranges=$(split_ranges $batch_size "$@") || exit 2
# shellcheck disable=SC2086 # one word for each range
in_parallel check_range $ranges
finish
