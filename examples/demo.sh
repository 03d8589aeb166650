#!/bin/bash
# demo.sh FILE.c... - Translate each program, run both versions, and compare results and times.
# The diff is shown for the first.
set -euo pipefail
export LC_ALL=C

c2omp=${C2OMP:-./c2omp}
same_output=$(dirname "$0")/../tests/harness/same-output.awk
read -ra compiler <<< "${CC:-cc}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# seconds PROGRAM - The best of three runs. The output is left in PROGRAM.txt.
seconds() {
    local TIMEFORMAT=%3R
    for _ in 1 2 3; do
        { time "$1" > "$1.txt"; } 2>&1
    done | sort -n | sed -n 1p
}

echo "c2omp < $1 makes these changes:"
echo
"$c2omp" --diff < "$1"
echo
echo "Both versions are built with ${compiler[*]} -O2, and the translation also with -fopenmp."
printf '%-12s %10s %12s %9s   %s\n' program original translated speed-up results

for program; do
    "$c2omp" < "$program" > "$scratch/translated.c"
    if cmp -s "$program" "$scratch/translated.c"; then
        echo "c2omp left $program as it was; c2omp --explain says why." >&2
        exit 1
    fi
    "${compiler[@]}" -O2 "$program" -o "$scratch/original" -lm
    "${compiler[@]}" -O2 -fopenmp "$scratch/translated.c" -o "$scratch/translated" -lm
    before=$(seconds "$scratch/original")
    after=$(seconds "$scratch/translated")
    awk -v tolerance=1e-9 -f "$same_output" "$scratch/original.txt" "$scratch/translated.txt"
    awk -v name="$(basename "$program")" -v before="$before" -v after="$after" 'BEGIN {
        printf "%-12s %8.3f s %10.3f s %8.1fx   agree\n", name, before, after, before / after }'
done
