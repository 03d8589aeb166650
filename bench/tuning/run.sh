#!/bin/bash
# run.sh - `c2omp tune` against `--classic` and against the default plan. See docs/tuning.md.
# ONLY names the programs, ROUNDS says how often each result is timed, and SEED seeds both searches.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
c2omp=${C2OMP:-$PWD/c2omp}
export CC=${CC:-gcc}
# These runs are too short for the system to spread the threads over the cores by itself.
export OMP_PROC_BIND=${OMP_PROC_BIND:-true}
read -ra cc <<< "$CC"
read -ra flags <<< "${BENCH_FLAGS:--O3 -march=native}"
rounds=${ROUNDS:-31}
plans=(serial default classic tuned)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# search PLAN SOURCE OPTION... - Makes PLAN.c. Prints the trials and the seconds that it took.
search() {
    local began=$SECONDS
    "$c2omp" tune "${@:2}" "${flags[@]}" --timer=^seconds --tolerance=1e-4 --seed="${SEED:-1}" \
        -o "$1.c" 2> "$1.log" || { cat "$1.log" >&2; return 1; }
    echo "$(grep -c '^trial [0-9]' "$1.log") $((SECONDS - began))"
}

# Neither search's own times are used, since each has picked its luckiest.
time_in_turns() {
    local plan round turn
    for plan in "${plans[@]}"; do
        "${cc[@]}" "${flags[@]}" -fopenmp -iquote "$here" "$plan.c" -o "$plan" -lm
        : > "$plan.times"
    done
    for ((round = 0; round < rounds; round++)); do
        for ((turn = 0; turn < ${#plans[@]}; turn++)); do
            plan=${plans[(round + turn) % ${#plans[@]}]}
            "./$plan" | sed -n 's/^seconds //p' >> "$plan.times"
        done
    done
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}

# gain SLOW FAST - The median over the rounds, or "same" if they are one program.
gain() {
    if cmp -s "$1.c" "$2.c"; then
        echo same
    else
        paste "$1.times" "$2.times" | awk '{ print $1 / $2 }' | median | xargs printf '%.2f\n'
    fi
}

contest() {
    local source=$here/$1.c classic tuned trials
    cp "$source" serial.c
    "$c2omp" "$source" "${flags[@]}" -o default.c
    classic=$(search classic "$source" --classic)
    trials=$((${classic% *} / 10))
    tuned=$(search tuned "$source" --trials=$((trials > 0 ? trials : 1)))
    time_in_turns
    # shellcheck disable=SC2086 # two columns each
    printf '%-11s %6d %5d %6d %5d %9s %8s %6s %9s %8s\n' "$1" $classic $tuned \
        "$(gain serial default)" "$(gain serial classic)" "$(gain serial tuned)" \
        "$(gain classic tuned)" "$(gain default tuned)" | tee -a table
    sed -n 's/^    [^ ]*:[0-9]/        &/p' tuned.log
}

echo "tune with a tenth of the trials of --classic, built with ${cc[*]} ${flags[*]}"
printf '%-11s %12s %12s %25s %18s\n' "" --classic tune "speed-up over serial" "of tuned over"
printf '%-11s %6s %5s %6s %5s %9s %8s %6s %9s %8s\n' program trials s trials s default classic tuned \
    classic default
for name in ${ONLY:-$(cd "$here" && basename -s .c -- *.c)}; do
    contest "$name"
done
awk '10 * $4 > $2 { print "MISSED: " $1 " took over a tenth of the trials" }
     $9 != "same" && $9 < 0.97 { print "MISSED: " $1 " is over 3% slower than by --classic" }
     $10 != "same" && $10 < 1 { print "MISSED: " $1 " is slower than by the default plan" }
     $10 != "same" && $10 >= 1.1 { has_gained = 1 }
     END { if (!has_gained) print "MISSED: no program gains 10% over the default plan" }' table
