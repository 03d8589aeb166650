#!/bin/bash
# random-loops.sh [NUMBER | FIRST-LAST]... - Random loop programs print the same after translation,
# and no loop is called independent whose iterations conflict in a trace of their accesses.
# docs/testing.md describes the checks, and FORCED, KEEP, ON_DEVICE, PARTS and THOROUGH.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/random.sh"
. "$srcdir/tests/harness/device.sh"

random=$srcdir/tests/random
runtime=$random/runtime

# A batch of programs shares a file, and with it the type of its elements and c2omp's options.
batch_size=100
thorough_batches=25 # one in so many also goes through the sanitizers
types=(double float unsigned unsigned_char int double)

cflags=(-w -ffp-contract=off -I "$runtime")
instrument=(-fsanitize=thread -mllvm -tsan-distinguish-volatile
    -mllvm -tsan-instrument-read-before-write -mllvm -tsan-instrument-func-entry-exit=0)

# The parts of the runtime are compiled once for all batches.
build_runtime() {
    local type
    must "$clang" -O2 -c "$runtime/trace.c" -o "$scratch/trace.o"
    must gcc -O2 -c "$runtime/backwards.c" -o "$scratch/backwards.o"
    for type in $(printf '%s\n' "${types[@]}" | sort -u); do
        must "$clang" -O1 "-DELEMENT=${type/_/ }" -c "$runtime/harness.c" -o "$scratch/$type.o"
        must "$clang" -O1 "-DELEMENT=${type/_/ }" -DTRACED -c "$runtime/harness.c" \
            -o "$scratch/$type-traced.o"
    done
}

# generate FIRST LAST - Sets `batch`, `type` and `element`, and writes in.c and twin.c.
generate() {
    batch=$(($1 / batch_size))
    type=${types[batch % ${#types[@]}]}
    element="-DELEMENT=${type/_/ }"
    must "$generator" original "$type" "$1" "$2" "$random"/grammar/*.txt > in.c
    must "$generator" twin "$type" "$1" "$2" "$random"/grammar/*.txt > twin.c
}

# With the harness in sight, the program is closed.
translate() {
    local options=(--min-work=0 -I "$runtime" "$element")
    ((batch % 7 % 2 == 0)) || options+=(--with "$runtime/harness.c")
    ((batch % 5 != 3)) || options+=(--fp=reproducible)
    [ -z "${FORCED:-}" ] || options+=("--force-restructure=$batch")
    [ -z "${ON_DEVICE:-}" ] || options+=(--target=gpu "--stream=$((2 + batch % 3))")
    translate_twice "${options[@]}"
}

trace_twin() {
    must "$clang" "${cflags[@]}" "$element" "${instrument[@]}" -c twin.c
    must "$clang" twin.o "$scratch/trace.o" "$scratch/$type-traced.o" -o twin -lm
    agrees twin
    mv said trace
}

list_verdicts() {
    jq -r '.loops[] | "\(.line) \(.verdict) \(.action)"' report.json > verdicts || die "bad report"
}

judge() {
    awk -v tally="$1" -f "$random/judge.awk" trace verdicts
}

# Unoptimized, clang compiles three times as fast as gcc.
run_original() {
    must "$clang" "${cflags[@]}" "$element" in.c "$scratch/$type.o" -o original -lm
    must ./original > want
}

run_translation() {
    must gcc "${cflags[@]}" "$element" -fopenmp out.c "$scratch/$type.o" "$scratch/backwards.o" \
        -Wl,--wrap=GOMP_parallel,--wrap=GOMP_barrier -o translated -lm
    agrees translated OMP_NUM_THREADS=1
    agrees translated OMP_NUM_THREADS=2
    agrees translated OMP_NUM_THREADS=3 BACKWARDS=1
}

run_on_device() {
    must "${device_cc[@]}" -O0 -g0 "${cflags[@]}" "$element" out.c "$scratch/$type.o" -o device -lm
    agrees device OMP_NUM_THREADS=2 OMP_TARGET_OFFLOAD=mandatory MALLOC_PERTURB_=165
}

# The translation holds the original's code, so this also shows that to be well defined.
run_sanitizers() {
    must "$clang" "${cflags[@]}" "$element" -g -fopenmp -fsanitize=address,undefined \
        -fno-sanitize-recover=all out.c "$runtime/harness.c" -o sanitized -lm
    agrees sanitized OMP_NUM_THREADS=7 ASAN_OPTIONS=detect_leaks=0
    must "$clang" "${cflags[@]}" "$element" -g -fopenmp -fsanitize=thread out.c "$scratch/$type.o" \
        -o race-check -lm
    agrees race-check OMP_NUM_THREADS=4 OMP_TOOL_LIBRARIES="$archer" \
        TSAN_OPTIONS=ignore_noninstrumented_modules=1
}

# test_programs FIRST LAST
test_programs() {
    local verdicts_hold=true
    generate "$1" "$2"
    ((batch % 11 % 3 == 0)) || cflags+=("-DEIGHT=$((5 + batch % 11 % 3 * 2))")
    translate
    runs_outputs || return 0

    run_original
    if [ -n "${ON_DEVICE:-}" ]; then
        run_on_device
        return
    fi
    trace_twin
    list_verdicts
    echo "$(($2 - $1 + 1)) programs" > tally
    judge tally || verdicts_hold=false
    cat tally >> "$scratch/tally"

    run_translation
    if [ -n "${THOROUGH:-}" ] || ((batch % thorough_batches == 0)); then
        run_sanitizers
    fi
    $verdicts_hold
}

# Were every loop called independent, each kind of conflict would be reported.
doctored_verdicts_fail() {
    local cause
    generate 0 99
    run_original
    trace_twin
    translate
    list_verdicts
    sed -i -E 's/ [a-z]+ / independent /' verdicts
    ! judge /dev/null > wrong || die "the judge accepts them"
    for cause in 'reads what an earlier' 'overwrites what' 'is read later' 'left early'; do
        grep -q "$cause" wrong || die "no loop is blamed because: $cause"
    done
}

most_programs_are_mixed() {
    awk '/^[0-9]+ programs$/ { all += $1 } /programs with both/ { mixed += $1 }
         /confirmed/ { confirmed += $1 } END { exit !(2 * mixed > all && 2 * confirmed > all) }' \
        "$scratch/tally" || die "too few programs have both kinds of loop, or a confirmed verdict"
}

print_tally() {
    awk '{ count = $1; sub(/^[0-9]+ /, ""); total[$0] += count }
         END { for (what in total) printf "%8d %s\n", total[what], what }' "$scratch/tally" |
        sort -b -k 2
}

if ! { have gcc && have jq && clang=$(find_clang) && archer=$(find_archer "$clang"); }; then
    lacking "gcc, jq, clang, ThreadSanitizer and Archer"
    finish
fi
[ -z "${ON_DEVICE:-}" ] || find_device || die "there is no device"

is_quick=$(($# == 0))
((!is_quick)) || set -- 0-29 100-139 200-239 300-339 400-439
! runs_outputs || check "the runtime builds" build_runtime
check_ranges "$@"
if ((is_quick)) && runs_outputs; then
    check "doctored verdicts fail" doctored_verdicts_fail
    check "most programs are mixed" most_programs_are_mixed
fi
print_tally
finish
