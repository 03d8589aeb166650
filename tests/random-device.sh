#!/bin/bash
# random-device.sh [NUMBER | FIRST-LAST]... - Random programs that mix regions with host code give the
# same output on a device with memory of its own. KEEP=FOLDER keeps the files.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/random.sh"
. "$srcdir/tests/harness/device.sh"

grammar=$srcdir/tests/random/device
batch_size=10
variants=(collapsed split-swapped combined collapsed-swapped split combined-swapped)

# test_programs FIRST LAST
test_programs() {
    local options=(--target=gpu --min-work=0 -I "$grammar" "--variant=${variants[$1 / batch_size % 6]}")
    must "$generator" original unsigned "$1" "$2" "$grammar/device.txt" > in.c
    translate_twice "${options[@]}"
    runs_outputs || return 0
    must "${device_cc[0]}" -w -I "$grammar" in.c -o original
    must "${device_cc[@]}" -O0 -g0 -w -I "$grammar" out.c -o device
    must ./original > want
    on_device ./device > got 2> log || die "status $? after $(tail -1 got)"
    (($(launches log) > $2 - $1)) || die "hardly a region ran"
    must_match "the device"
}

find_device || { lacking "clang's host device" && finish; }
(($#)) || set -- 0-19
check_ranges "$@"
finish
