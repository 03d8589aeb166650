#!/bin/bash
# run.sh [steps] [streams] [variants] - The contests of `make bench-gpu`, which docs/offload.md
# describes. Each is a run of ../contest/run.sh, with the list of its name.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
declare -A entrants=(
    [steps]="c2omp naive gpu"
    [streams]="c2omp whole gpu"
    [variants]="combined split collapsed combined-swapped split-swapped collapsed-swapped gpu"
)

[ $# -gt 0 ] || set -- steps streams variants
for contest; do
    [[ " ${!entrants[*]} " = *" $contest "* ]] ||
        { echo "usage: $0 [steps] [streams] [variants]" >&2; exit 2; }
done
verdict=0
for contest; do
    status=0
    LIST=${LIST:-$here/$contest.ini} RESULTS=${RESULTS:-bench-results}/gpu-$contest \
        CONTESTANTS=${CONTESTANTS:-${entrants[$contest]}} BENCH_FLAGS=${BENCH_FLAGS:--O3} \
        bash "$here/../contest/run.sh" || status=$?
    [ $status -le 1 ] || exit $status
    verdict=$((verdict | status))
    echo
done
exit $verdict
