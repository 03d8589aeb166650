#!/bin/bash
# offload.sh [FILE.c | FOLDER]... - Programs give the same output with --target=gpu, on a device with
# memory of its own. docs/testing.md lists the marks of tests/offload; other cases may be given too.
# shellcheck disable=SC2086 # $flags is several words
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/device.sh"

variants=(combined split collapsed combined-swapped split-swapped collapsed-swapped)

# translate FROM TO OPTION...
translate() {
    rm -rf "$2"
    cp -R "$1" "$2"
    rm "$2"/*.c
    (cd "$1" && "$C2OMP" --target=gpu "${@:3}" $flags --out-dir "../$2" -- *.c 2> /dev/null) ||
        die "c2omp fails with ${*:3}"
}

# agrees LABEL COMMAND...
agrees() {
    "${@:2}" > got 2> log
    echo "exit status $?" >> got
    awk -v tolerance="${tolerance:-1e-9}" -f "$srcdir/tests/harness/same-output.awk" want got ||
        die "$1: it behaves differently"$'\n'"$(grep -av 'device [0-9] info' log | head -20)"
}

check_traffic() {
    local way most moved
    for way in to from; do
        most=$(header "bytes-$way" marks)
        moved=$(bytes_moved log $way)
        [ -z "$most" ] || ((moved <= most)) || die "$moved bytes go $way the device, not $((most))"
    done
    most=$(header copies marks) moved=$(grep -acE 'host to device|device to host' log)
    [ -z "$most" ] || ((moved <= most)) || die "there are $moved copies, not $most"
    most=$(header launches marks)
    [ -z "$most" ] || (($(launches log) == most)) || die "$(launches log) regions ran, not $most"
}

warnings_of() {
    gcc -fsyntax-only -fopenmp -Wall -Wextra $flags "$1"/*.c 2>&1 |
        sed -n 's/.*warning: .*\[\(-W[^]]*\)\]$/\1/p' | sort -u
}

# check_translation OPTION...
check_translation() {
    translate in out "$@" --report="$PWD/report.json"
    translate out again "$@"
    diff -ru out again || die "$*: a second translation changes the output"
    runs_outputs && grep -aq 'omp target' out/*.c || return 0
    "${device_cc[@]}" -w $flags out/*.c -o device -lm 2> said || die "$*: $(head -20 said)"
    agrees "$* on the device" on_device ./device
}

check_other_builds() {
    local new
    new=$(comm -13 <(warnings_of in) <(warnings_of out))
    [ -z "$new" ] || die "a new warning: $new"
    gcc -w $flags -fopenmp -foffload=disable out/*.c -o host -lm || die "gcc does not build it"
    agrees "with no device" ./host
    [ -z "$(header also marks)" ] || gcc -w $flags out/*.c -o serial -lm || die "it needs OpenMP"
    [ -z "$(header also marks)" ] || agrees "with no OpenMP" ./serial
    if [[ $(header also marks) = *nvidia* && -n ${THOROUGH:-} ]] && $has_nvidia; then
        gcc -w "${for_nvidia[@]}" $flags out/*.c -o nvidia -lm || die "it does not link for NVIDIA"
        grep -aq '\.target sm_80' nvidia || die "the program holds no code for NVIDIA"
    fi
    local other
    other=$(header other-build marks)
    if [ -n "$other" ]; then (
        gcc -w $flags $other in/*.c -o original -lm && "${device_cc[@]}" -w $flags $other out/*.c -o other -lm ||
            die "it does not build with $other"
        mkdir elsewhere && cd elsewhere || die "there is no room for another build"
        ../original > want
        echo "exit status $?" >> want
        agrees "with $other" on_device ../other
    ) || exit; fi
    # A section that is too short is read or written past its end.
    if [[ $(header also marks) = *valgrind* && -n ${THOROUGH:-} ]] && have valgrind; then
        printf '{\nlibomp reads its own unset memory\nMemcheck:Cond\nfun:__kmp_fork_call\n}\n' > known
        LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD=0 agrees "under valgrind" \
            on_device valgrind -q --suppressions=known --error-exitcode=9 ./device
    fi
}

check_case() {
    mkdir in
    if [ -d "$1" ]; then cp "$1"/* in; else cp "$1" in/in.c; fi
    cat in/*.c > marks
    runs_the_usual || [ -n "$(header also marks)" ] || return 0
    flags=$(header flags marks) tolerance=$(header tolerance marks)
    local options=(--min-work=0) variant
    [ -z "$(header fp marks)" ] || options+=("--fp=$(header fp marks)")
    if runs_outputs; then
        "${device_cc[0]}" -w -O1 -ffp-contract=off -fopenmp $flags in/*.c -o original -lm 2> /dev/null ||
            return 0 # it is for gcc alone
        timeout 120 ./original > want 2> /dev/null
        echo "exit status $?" >> want
    fi
    if [[ $1 != */tests/offload/* ]]; then
        check_translation "${options[@]}" "--variant=${variants[$(wc -c < marks) % 6]}"
        return
    fi
    for variant in $(header variants marks); do
        check_translation "${options[@]}" "--variant=$variant"
        grep -q "\"variant\": \"$variant\"" report.json || die "no loop is $variant"
    done
    [ -z "$(header thresholds marks)" ] || options=()
    check_translation "${options[@]}"
    [ -d "$1" ] || check_offload_marks
    runs_outputs || return 0
    ! grep -aq 'expect: offload' marks || (($(launches log))) || die "no region ran"
    check_traffic
    check_other_builds
}

check_one() {
    check "${1#"$srcdir"/}" check_case "$1"
}

options_are_checked() {
    "$C2OMP" --target=tpu 2> said < /dev/null
    [ $? = 2 ] && grep -q 'cpu or gpu' said || die "--target=tpu"
    "$C2OMP" --variant=host 2> said < /dev/null
    [ $? = 2 ] && grep -q 'combined, split, collapsed' said || die "--variant=host"
}

plans_hold_variants() {
    cp "$srcdir/tests/offload/variants.c" in.c
    local options=(--target=gpu --min-work=0 in.c)
    "$C2OMP" "${options[@]}" --variant=split --save-plan=plan > forced.c || die "c2omp fails"
    "$C2OMP" "${options[@]}" --plan=plan | cmp - forced.c || die "the plan gives another program"
    sed -i 's/device=[a-z-]*/device=host/' plan
    "$C2OMP" "${options[@]}" --plan=plan --explain 2>&1 > /dev/null | grep -q 'the plan says so' ||
        die "device=host is not obeyed"
}

if ! { have gcc && have jq && find_device; }; then
    lacking "gcc, jq and clang's host device"
    finish
fi
has_nvidia=true
if [ -n "${THOROUGH:-}" ]; then
    find_nvidia || has_nvidia=false
    $has_nvidia || lacking "gcc's offload compiler for NVIDIA"
    have valgrind || lacking valgrind
fi

if [ $# = 0 ]; then
    check "options are checked" options_are_checked
    check "plans hold variants" plans_hold_variants
    set -- "$srcdir"/tests/offload/*
fi
mapfile -t cases < <(absolute "$@")
in_parallel check_one "${cases[@]}"
finish
