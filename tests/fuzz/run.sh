#!/bin/bash
# run.sh SECONDS [TARGET]... - Fuzzes each target for that much CPU time; `make fuzz` calls it.
# $FUZZ_DIR/TARGET keeps the corpus, so a later run goes on from there.
set -eu
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
srcdir=${here%/tests/fuzz}
C2OMP=${C2OMP:-$PWD/c2omp}
work=${FUZZ_DIR:-fuzzing}
fuzzer=$(cd "$work" && pwd)/fuzzer
. "$here/seeds.sh"

# fuzz TARGET SECONDS - In the target's folder, up to the first finding. libFuzzer's own limit is on
# the time of day, which means little on a busy machine.
fuzz() {
    local used=0 now
    "$fuzzer" --target="$1" -dict="$here/words/$1.dict" -max_len=8000 -timeout=120 \
        -rss_limit_mb=3000 -entropic_scale_per_exec_time=1 -report_slow_units=120 \
        -stop_file=stop -print_final_stats=1 -artifact_prefix=findings/ corpus seeds > log 2>&1 &
    trap 'echo > stop' INT TERM
    while now=$(ps -o cputimes= -p $!); do
        used=$((now))
        [ $used -lt "$2" ] || echo > stop
        sleep 1
    done
    echo $used >> seconds
    wait $!
}

seconds=$1
shift
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(basename -s .dict "$here"/words/*.dict)
ulimit -s 102400 # as c2omp sets it for itself
# A finding is run again for its report, so here the sanitizer need not record who allocated what.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=64
status=0
for target; do
    [ -f "$here/words/$target.dict" ] || { echo "there is no target '$target'" >&2 && exit 2; }
    folder=$work/$target
    rm -rf "$folder"/{seeds,stop}
    mkdir -p "$folder"/{seeds,corpus,findings}
    (cd "$folder/seeds" && "seed_$target")
    find "$here/kept" -name "$target-*" -exec cp {} "$folder/seeds" \;
    (cd "$folder" && fuzz "$target" "$seconds") || { tail -n 40 "$folder/log" && status=1; }

    runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log")
    echo "$target: ${runs:-no} inputs in $(tail -1 "$folder/seconds") CPU seconds;" \
        "$(awk '{ all += $1 } END { print all }' "$folder/seconds") seconds in all runs"
    for finding in "$folder"/findings/*; do
        [ ! -f "$finding" ] || { echo "  $work/fuzzer --target=$target $finding" && status=1; }
    done
done
exit $status
