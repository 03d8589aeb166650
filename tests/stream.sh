#!/bin/bash
# stream.sh - Regions in blocks, on clang's host device; and the harness of `make bench-gpu`.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/command.sh"
. "$srcdir/tests/harness/device.sh"

programs=$srcdir/tests/stream
sizes=(0 1 2 3 5 23 50)

# translate PROGRAM OPTION... - To out.c.
translate() {
    succeeds --target=gpu "${@:2}" --report=report.json "$programs/$1.c" -o out.c
}

# agrees COMMAND... - With `want`. The runtime's log is left in `log`.
agrees() {
    "$@" > got 2> log || die "status $? for $*: $(grep -av ' info: ' log | head)"
    cmp -s want got || die "$* differs: $(diff want got | cut -c1-300 | head)"
}

build_for_device() {
    "${device_cc[@]}" -O0 -Wall -Wextra -Werror out.c -o device -lm || die "clang does not build it"
}

# run_original PROGRAM ARGUMENT...
run_original() {
    gcc "$programs/$1.c" -o original -lm && ./original "${@:2}" > want || die "the original fails"
}

reasons_are_as_marked() {
    local line words
    translate shapes --min-work=0 --stream=4
    while IFS=: read -r line words; do
        jq -r ".loops[] | select(.line == $line) | .reason" report.json > reason
        contains reason "${words# }"
    done < <(grep -n 'says:' "$programs/shapes.c" | sed 's|:.*says:|:|; s| \*/||')
    "$C2OMP" --target=gpu --min-work=0 --stream=4 out.c | cmp -s - out.c ||
        die "a second translation changes the output"
}

# shapes_agree OPTION...
shapes_agree() {
    run_original shapes "${sizes[@]}"
    translate shapes --min-work=0 "$@"
    build_for_device
    agrees on_device ./device "${sizes[@]}"
    # 13 loops are streamed at the sizes 23 and 50, each in at least 4 blocks.
    (($(launches log) >= 13 * 2 * 4)) || die "only $(launches log) blocks ran"
}

shapes_need_no_device() {
    run_original shapes "${sizes[@]}"
    translate shapes --min-work=0 --stream=4
    gcc -Wall -Wextra -Werror -fopenmp -foffload=disable out.c -o threads && gcc out.c -o serial ||
        die "gcc does not build it"
    agrees ./threads "${sizes[@]}"
    agrees ./serial "${sizes[@]}"
}

# The bytes of the device that some copy in `log` reaches.
device_memory() {
    local address size start end=0 total=0
    while read -r address size; do
        start=$((address > end ? address : end))
        ((address + size <= end)) || ((total += address + size - start, end = address + size))
    done < <(sed -n '/Copying data/s/.*TgtPtr=\(0x[0-9a-f]*\).*Size=\([0-9]*\).*/\1 \2/p' log | sort)
    echo $total
}

pricing_needs_little_memory() {
    local count=600001 whole streamed
    run_original pricing $count
    translate pricing --stream=off
    build_for_device
    agrees on_device ./device $count
    whole=$(device_memory)
    ((whole == 4 * 8 * count)) || die "unstreamed, it needs $whole bytes"
    translate pricing
    build_for_device
    agrees on_device ./device $count
    streamed=$(device_memory)
    ((streamed > 0 && 5 * streamed <= whole)) || die "it needs $streamed bytes of $whole"
    (($(bytes_moved log to) == 3 * 8 * count && $(bytes_moved log from) == 8 * count)) ||
        die "$(bytes_moved log to) bytes go and $(bytes_moved log from) come back"
    run_original pricing 5000
    agrees on_device ./device 5000
    (($(launches log) == 1)) || die "a small book goes in $(launches log) blocks"
}

auto_leaves_resident_data() {
    local loop='for (int i = 0; i < n; i++) a[i] = 2 * a[i];'
    echo "void f(int n, double *a) { $loop }" > in.c
    says "it is streamed, in as many blocks as" --target=gpu
    echo "void f(int n, double *a) { $loop a[0] = 0; $loop }" > in.c
    says "not streamed: another region shares its data" --target=gpu
    echo "static void f(int n, double *a) { $loop }
          void g(int n, double *a) { while (a[0] < 9) f(n, a); }" > in.c
    says "not streamed: it may run again" --target=gpu
    says "it is streamed" --target=gpu --keep-data=no
    says "they move each time" --target=gpu --keep-data=no --stream=off
    ! grep -q c2omp_stream out || die "--stream=off is not obeyed"
}

options_are_checked() {
    local word
    for word in 0 -3 4x on 99999999999999999999; do
        fails 2 "--stream takes auto, off or a number of blocks" "--stream=$word"
    done
    fails 2 "--keep-data takes yes or no" --keep-data=never
}

# bench STATUS VARIABLE=VALUE...
bench() {
    env C2OMP="$C2OMP" CC=gcc BENCH_FLAGS=-O0 ROUNDS=1 LIST=list.ini RESULTS=results ONLY= \
        OMP_NUM_THREADS=2 CLANG="${device_cc[0]}" STAND_IN= DEVICE_CC= CONTESTANTS= "${@:2}" \
        bash "$srcdir/bench/gpu/run.sh" streams > out 2>&1
    local status=$?
    [ $status = "$1" ] || die "status $status instead of $1: $(cat out results/*/*/*.log)"
}

bench_insists_on_a_device() {
    printf '[pricing]\nsources = %s\narguments = 5000\n' "$programs/pricing.c" > list.ini
    bench 2 DEVICE_CC="gcc -foffload=disable"
    contains out "no GPU: target regions run on the host"
    bench 2 DEVICE_CC="${device_cc[*]}"
    contains out "no GPU: the device is the host in disguise"
    printf '[small]\nsources = %s\narguments = 9\n' "$programs/pricing.c" >> list.ini
    bench 1 STAND_IN=1 CONTESTANTS="naive gpu"
    contains out "the host stands in for a GPU"
    contains out "gpu over naive: "
    contains out "FAILED: small, gpu: crash"
    contains results/gpu-streams/small/gpu.log "no loop ran on the device"
    ! grep -q 'FAILED: pricing' out || die "$(cat out)"
}

check "options are checked" options_are_checked
check "auto leaves alone what would stay on the device" auto_leaves_resident_data
if have jq; then check "reasons are as marked" reasons_are_as_marked; else lacking jq; fi
runs_outputs || finish
if have gcc && find_device; then
    check "four blocks" shapes_agree --stream=4
    check "many blocks, swapped" shapes_agree --stream=30 --variant=split-swapped --keep-data=no
    check "with no device, and no OpenMP" shapes_need_no_device
    check "streamed pricing needs a fifth of the memory" pricing_needs_little_memory
    check "make bench-gpu insists on a device" bench_insists_on_a_device
else
    lacking "gcc and clang's host device"
fi
finish
