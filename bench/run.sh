#!/bin/bash
# run.sh [multiply] [translation] [scaling] - The benchmarks of docs/performance.md.
set -euo pipefail
export LC_ALL=C

top=$(cd "$(dirname "$0")/.." && pwd)
c2omp=${C2OMP:-$PWD/c2omp}
read -ra cc <<< "${CC:-gcc}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each shape of shapes.awk, with the smaller of its two sizes.
shapes=(functions:300 loops:300 body:1000 macros:3000 initializers:10000)

# race FLAG...
race() {
    echo "Matrix multiply, built with ${cc[*]} $* -fopenmp"
    "$c2omp" < "$top/bench/multiply.c" > translated.c
    "${cc[@]}" "$@" -Dmultiply=multiply_original -c "$top/bench/multiply.c" -o original.o
    "${cc[@]}" "$@" -fopenmp -Dmultiply=multiply_translated -c translated.c
    if ! "${cc[@]}" -O2 -fopenmp -I"$top" "$top/bench/race.c" original.o translated.o -o race \
        -lopenblas -lm; then
        echo "This benchmark needs OpenBLAS (libopenblas-dev on Debian)." >&2
        exit 1
    fi
    ./race
}

multiply() {
    race -O2 -march=native
    echo
    race -O2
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
    if [ -e /usr/include/stb/stb_image.h ]; then
        against_gcc /usr/include/stb/stb_image.h -DSTB_IMAGE_IMPLEMENTATION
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

"${cc[@]}" -O2 -I"$top" "$top/bench/measure.c" -o measure
[ $# -gt 0 ] || set -- multiply translation scaling
for benchmark; do
    case $benchmark in
    multiply | translation | scaling) "$benchmark"; echo ;;
    *) echo "usage: $0 [multiply] [translation] [scaling]" >&2; exit 2 ;;
    esac
done
