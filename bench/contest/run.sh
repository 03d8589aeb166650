#!/bin/bash
# run.sh - Races c2omp's output against the serial program and against other parallelizers, on a
# list of programs. docs/benchmark.md describes the list, the variables below and the results.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=bench/contest/list.sh
. "$here/list.sh"
# shellcheck source=bench/contest/contestants.sh
. "$here/contestants.sh"
# shellcheck source=bench/contest/device.sh
. "$here/device.sh"

die() {
    echo "bench: $*" >&2
    exit 2
}

absolute() {
    if [[ $1 = /* ]]; then echo "$1"; else echo "$PWD/$1"; fi
}

list=$(absolute "${LIST:-$here/../programs/list.ini}")
results=$(absolute "${RESULTS:-bench-results}")
c2omp=$(absolute "${C2OMP:-c2omp}")
rounds=${ROUNDS:-5}
time_limit=${TIMEOUT:-100}
threads=$(nproc) # which obeys OMP_NUM_THREADS
read -ra cc <<< "${CC:-gcc}"
read -ra common_flags <<< "${BENCH_FLAGS:--O3 -march=native}"
read -ra c2omp_flags <<< "${C2OMP_FLAGS:-}"
read -ra patterns <<< "${ONLY:-*}"

[[ $rounds =~ ^[1-9][0-9]*$ ]] || die "ROUNDS must be a positive whole number, not '$rounds'"
[[ $time_limit =~ ^[1-9][0-9]*$ ]] || die "TIMEOUT must be whole seconds, not '$time_limit'"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT

# The program in hand has its name in `program`, and these.
declare -A setting failure

# record CONTESTANT ROUND OUTCOME - Seconds or a word. Round 0 speaks of the contestant as a whole.
record() {
    printf '%s\t%s\t%s\t%s\n' "$program" "$@" >> "$scratch/runs.tsv"
}

# retire CONTESTANT WHY - It takes no further part in this program.
retire() {
    failure[$1]=$2
    record "$1" 0 "$2"
}

log_of() {
    echo "$results/$program/$1.log"
}

# run CONTESTANT - Sets `seconds`, and leaves all else that it printed in $scratch/got.
run() {
    local count=$threads arguments start end status=0
    [ "$1" != c2omp-1 ] || count=1
    read -ra arguments <<< "${setting[arguments]}"
    start=$EPOCHREALTIME
    # The braces put the shell's own notice of a crash with the program's messages.
    {
        OMP_NUM_THREADS=$count timeout --foreground -k 1 "$time_limit" "$scratch/built/$1" \
            "${arguments[@]}" < /dev/null > "$scratch/stdout" || status=$?
    } 2> "$scratch/stderr"
    end=$EPOCHREALTIME
    if [ $status != 0 ]; then
        { tail -n 20 "$scratch/stderr"; echo "exit status $status"; } >> "$(log_of "$1")"
        if [ $status = 124 ]; then retire "$1" time-out; else retire "$1" crash; fi
        return 1
    fi
    seconds=$(timer=${setting[timer]} ignore=${setting[ignore]} rest=$scratch/got \
        awk -v start="$start" -v end="$end" -f "$here/timer.awk" "$scratch"/std{out,err})
}

# judge CONTESTANT - The first serial run sets the results that all later runs must give.
judge() {
    [ -e "$scratch/built/wanted" ] || cp "$scratch/got" "$scratch/built/wanted"
    cmp -s "$scratch/built/wanted" "$scratch/got" ||
        awk -v tolerance="${setting[tolerance]}" -v margin="${setting[margin]}" \
            -f "$here/../../tests/harness/same-output.awk" "$scratch/built/wanted" "$scratch/got" \
            >> "$(log_of "$1")" || { retire "$1" wrong; return 1; }
}

is_in() {
    [ -z "${failure[serial]:-}${failure[$1]:-}" ]
}

# build_all FLAGS
build_all() {
    local contestant status
    rm -rf "$scratch/built"
    mkdir "$scratch/built"
    for contestant in "${contestants[@]}"; do
        is_in "$contestant" || continue
        status=0
        build "$contestant" "$1" >> "$(log_of "$contestant")" 2>&1 || status=$?
        case $status in
        0) ;;
        "$NOTHING_TO_BUILD") retire "$contestant" - ;;
        *) retire "$contestant" no-build ;;
        esac
    done
}

# For programs that print their results only in a build that is too slow to time.
check_once() {
    local contestant
    build_all "${setting[check]}"
    for contestant in "${contestants[@]}"; do
        if is_in "$contestant" && run "$contestant"; then judge "$contestant" || true; fi
    done
}

# Each round starts with the next contestant, so that none always runs in the wake of another.
time_rounds() {
    local round turn contestant
    build_all ""
    for ((round = 1; round <= rounds; round++)); do
        for turn in "${!contestants[@]}"; do
            contestant=${contestants[(round - 1 + turn) % ${#contestants[@]}]}
            if is_in "$contestant" && run "$contestant" && judge "$contestant"; then
                if [ -n "$seconds" ]; then
                    record "$contestant" "$round" "$seconds"
                else
                    retire "$contestant" no-time
                fi
            fi
        done
    done
}

race() {
    local contestant checked=false
    load_settings "$program"
    failure=()
    mkdir -p "$results/$program"
    for contestant in "${contestants[@]}"; do
        : > "$(log_of "$contestant")"
    done
    if [ -n "${setting[check]}" ]; then
        check_once
        [ ! -s "$scratch/built/wanted" ] || checked=true
    fi
    time_rounds
    [ ! -s "$scratch/built/wanted" ] || checked=true
    $checked || ! is_in serial || record serial 0 unchecked
}

is_chosen() {
    local pattern
    for pattern in "${patterns[@]}"; do
        # shellcheck disable=SC2053 # a pattern
        [[ $1 != $pattern ]] || return 0
    done
    return 1
}

# report NAME - Runs NAME.awk on the runs so far.
report() {
    title=$title contestants=${contestants[*]} \
        awk -f "$here/statistics.awk" -f "$here/$1.awk" "$scratch/runs.tsv"
}

read_list "$list"
chosen=()
for program in "${programs[@]}"; do
    if is_chosen "$program"; then chosen+=("$program"); fi
done
[ ${#chosen[@]} -gt 0 ] || die "no program in $list matches '${patterns[*]}'"
choose_contestants "${CONTESTANTS:-}"
title="Speed-up over serial ${cc[*]} ${common_flags[*]}; threads: $threads, rounds: $rounds"
! is_among polly "${contestants[@]}" || title+="; Polly of $clang"
[ ! -v device_cc ] || title+="; device code by ${device_cc[0]}${STAND_IN:+; the host stands in for a GPU}"
title+=${c2omp_flags[*]:+"; c2omp ${c2omp_flags[*]}"}

mkdir -p "$results"
cd "$(dirname "$list")"
for program in "${chosen[@]}"; do
    [ ! -t 2 ] || printf '\r\033[K%s' "$program" >&2
    race
    # After each program, so that a run that is cut short leaves what it has.
    cp "$scratch/runs.tsv" "$results/runs.tsv"
    report chart > "$results/chart.svg"
    verdict=0
    report table > "$results/table.txt" || verdict=$?
done
[ ! -t 2 ] || printf '\r\033[K' >&2
cat "$results/table.txt"
echo "The chart, the logs and the translations are in $results"
exit "$verdict"
