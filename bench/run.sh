#!/bin/bash
# run.sh [programs] [multiply] [translation] [scaling] [search] [catalogue] [tuning] - The
# benchmarks of docs/benchmark.md, docs/performance.md and docs/tuning.md.
# PAIRS sets how often `search` times each of its two programs, and FORMS which products
# `multiply` runs.
set -euo pipefail
export LC_ALL=C

top=$(cd "$(dirname "$0")/.." && pwd)
c2omp=${C2OMP:-$PWD/c2omp}
read -ra cc <<< "${CC:-gcc}"
stb=/usr/include/stb
started_in=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each shape of shapes.awk, with the smaller of its two sizes.
shapes=(functions:300 loops:300 body:1000 macros:3000 initializers:10000)

programs() {
    (cd "$started_in" && bash "$top/bench/contest/run.sh")
}

tuning() {
    C2OMP=$c2omp bash "$top/bench/tuning/run.sh"
}

# race TYPE FLAG...
race() {
    local defines=(-I"$top") wanted
    [ "$1" = double ] || defines+=(-DSINGLE)
    read -ra wanted <<< "${FORMS:-}"
    echo "Matrix products of $1, built with ${cc[*]} ${*:2} -fopenmp"
    "$c2omp" "${defines[@]}" < "$top/bench/products.c" > translated.c
    "${cc[@]}" "${@:2}" -fopenmp "${defines[@]}" -c translated.c
    if ! "${cc[@]}" "${@:2}" -fopenmp "${defines[@]}" "$top/bench/race.c" translated.o -o race \
        -lopenblas -lm; then
        echo "This benchmark needs OpenBLAS (libopenblas-dev on Debian)." >&2
        exit 1
    fi
    ./race "${wanted[@]}"
}

multiply() {
    race double -O2 -march=native
    echo
    race float -O2 -march=native
    echo
    race double -O2
    echo
    race float -O2
}

generate() {
    awk -v shape="$1" -v n="$2" -f "$top/bench/shapes.awk" > "$1.c"
}

# against_gcc FILE OPTION...
against_gcc() {
    local ours theirs
    ours=$(./measure 7 "$c2omp" "$@" -o out.c)
    theirs=$(./measure 3 gcc -w -O0 -c -x c "$@" -o out.o)
    echo "$(basename "$1") $(wc -l < "$1") $ours $theirs" |
        awk '{ printf "%-18s %7d %9.1f %9.1f %7.2f\n", $1, $2, $3, $5, $3 / $5 }'
}

translation() {
    local file shape
    echo "Translation time against gcc -O0 -c"
    printf '%-18s %7s %9s %9s %7s\n' file lines "c2omp ms" "gcc ms" ratio
    for file in "$top/bench/multiply.c" "$top"/examples/*.c; do
        against_gcc "$file"
    done
    if [ -e "$stb/stb_image.h" ]; then
        against_gcc "$stb/stb_image.h" -DSTB_IMAGE_IMPLEMENTATION
    fi
    for shape in "${shapes[@]}"; do
        generate "${shape%:*}" "${shape#*:}"
        against_gcc "${shape%:*}.c"
    done
}

scaling() {
    local shape name small large
    echo "Ten times the input"
    printf '%-13s %7s %8s %8s %6s %8s %8s %6s\n' shape count ms "ms x10" ratio MB "MB x10" ratio
    for shape in "${shapes[@]}"; do
        name=${shape%:*}
        generate "$name" "${shape#*:}"
        small=$(./measure 7 "$c2omp" "$name.c" -o out.c)
        generate "$name" $((10 * ${shape#*:}))
        large=$(./measure 7 "$c2omp" "$name.c" -o out.c)
        echo "$name ${shape#*:} $small $large" | awk '{
            printf "%-13s %7d %8.1f %8.1f %6.1f %8.1f %8.1f %6.1f\n",
                $1, $2, $3, $5, $5 / $3, $4 / 1024, $6 / 1024, $6 / $4 }'
    done
}

# cocci DECLARATIONS CODE - A semantic patch that prints the file and line of each CODE@p.
cocci() {
    printf '@found@\n%s\nposition p;\n@@\n%s\n' "$1" "$2"
    printf '@script:python@\np << found.p;\n@@\n'
    printf 'for each in p: print("%%s:%%s" %% (each.file, each.line))\n'
}

# timed NAME COMMAND... - Adds its milliseconds to NAME.ms, and leaves the lines that it found in
# NAME.found.
timed() {
    local name=$1
    shift
    ./measure 1 "$@" > "$name.out" 2> "$name.err" || { cat "$name.err" >&2; exit 1; }
    tail -n 1 "$name.out" | cut -d' ' -f1 >> "$name.ms"
    { grep -oE '^/[^:]*:[0-9]+' "$name.out" || true; } | sort -u > "$name.found"
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print value[int(NR / 2) + 1] }'
}

# against_spatch PATTERN DECLARATIONS CODE - One search, in each program's language.
against_spatch() {
    local pair
    cocci "$2" "$3" > search.cocci
    rm -f ours.ms theirs.ms
    for ((pair = 0; pair < ${PAIRS:-3}; pair++)); do
        timed ours "$c2omp" match -e "$1" "$stb"
        timed theirs spatch --very-quiet --no-includes --include-headers --noif0-passing \
            --sp-file search.cocci --dir "$stb"
    done
    printf '%-28s %9.1f %10.1f %6.0f %6d %7d %7d\n' "$1" "$(median < ours.ms)" \
        "$(median < theirs.ms)" "$(paste ours.ms theirs.ms | awk '{ print $2 / $1 }' | median)" \
        "$(comm -12 ours.found theirs.found | wc -l)" \
        "$(comm -23 ours.found theirs.found | wc -l)" "$(comm -13 ours.found theirs.found | wc -l)"
}

# shellcheck disable=SC2016 # metavariables
search() {
    if ! command -v spatch > /dev/null || [ ! -d "$stb" ]; then
        echo "The search benchmark needs spatch and stb (coccinelle and libstb-dev on Debian)."
        return
    fi
    echo "match -e against spatch, on the $(cat "$stb"/*.h | wc -l) lines of stb"
    printf '%-28s %9s %10s %6s %22s\n' "" "" "" "" "lines found by"
    printf '%-28s %9s %10s %6s %6s %7s %7s\n' pattern "c2omp ms" "spatch ms" ratio both c2omp spatch
    against_spatch 'memcpy($TO, $FROM, $N)' 'expression TO, FROM, N;' 'memcpy@p(TO, FROM, N)'
    against_spatch 'memset($P, 0, sizeof(*$P))' 'expression P;' 'memset@p(P, 0, sizeof(*P))'
    against_spatch 'fopen(...)' '' 'fopen@p(...)'
}

catalogue() {
    local idle loaded
    idle=$(./measure 99 "$c2omp" --version | tail -n 1)
    loaded=$(./measure 99 "$c2omp" match --list | tail -n 1)
    echo "$idle $loaded $("$c2omp" match --list | sed 1d | wc -l)" | awk '{
        printf "Loading the built-in catalogue (rules: %d)\n", $5
        printf "%-20s %6.2f ms\n%-20s %6.2f ms\n%-20s %6.2f ms\n",
            "c2omp match --list", $3, "c2omp --version", $1, "difference", $3 - $1 }'
}

"${cc[@]}" -O2 -I"$top" "$top/bench/measure.c" -o measure
[ $# -gt 0 ] || [ -z "${LIST:-}${ONLY:-}" ] || set -- programs
[ $# -gt 0 ] || set -- programs multiply translation scaling search catalogue tuning
for benchmark; do
    case $benchmark in
    programs | multiply | translation | scaling | search | catalogue | tuning) "$benchmark"; echo ;;
    *) echo "usage: $0 [programs] [multiply] [translation] [scaling] [search] [catalogue]" \
        "[tuning]" >&2
        exit 2 ;;
    esac
done
