#!/bin/bash
# shapes.sh - The rules that are found by code, against the marks in tests/shapes.
. "$(dirname "$0")/harness/common.sh"

marks() {
    grep -n '// is: ' "$1" | sed 's/:.*is://'
}

matches() {
    "$C2OMP" --report=report.json "$@" > out.c &&
        jq -r '.matches[] | select(.reason == null) | "\(.line) \(.rule)"' report.json
}

is_translated_as_marked() {
    diff <(marks "$1") <(matches "$1")
}

# A search weighs nothing, so it may list a further rule that could serve the same loop.
is_searched_as_marked() {
    diff <(marks "$1") <("$C2OMP" match --json "$1" |
        jq -r '.results[] | "\(.start.line) \(.check_id)"' | awk '!seen[$1]++')
}

is_chosen_by_tag() {
    local file=$srcdir/tests/shapes/found.c
    diff <(marks "$file" | grep -E 'matvec|transpose') <(matches --kernels=matvec,transpose "$file") &&
        jq -e 'any(.matches[]; .replaced)' report.json > /dev/null &&
        [ -z "$(matches --kernels=none "$file")" ] && grep -q 'in their own order' out.c
}

words() {
    grep -oE '[A-Za-z_][A-Za-z0-9_]*' | sort -u
}

# Below the support code, a member of one of its structs is within reach of the user's macros.
foreign_members() {
    sed "1,/^#include \"common.h\"/d" out.c | grep -oE '(\.|->)[a-z][a-z0-9_]*' | words |
        grep -v '^c2omp_' | comm -23 - <(words < "$1")
}

serves_the_benchmark() {
    local file
    for file in "$srcdir"/bench/programs/*.c; do
        "$C2OMP" --report=report.json "$file" > out.c || return
        foreign_members "$file" | grep . && return 1
        jq -r '.matches[] | select(.replaced) | .rule' report.json >> served
    done
    ! sed -n 's/^COMPUTATION([A-Z_]*, "\([^"]*\)".*/\1/p' "$srcdir/matcher/computations.def" |
        grep -vxFf served
}

if ! have jq; then
    lacking jq
    finish
fi
for file in "$srcdir"/tests/shapes/*.c; do
    check "${file##*/}: translation" is_translated_as_marked "$file"
    check "${file##*/}: search" is_searched_as_marked "$file"
done
check "each rule serves a program of the benchmark, under names of its own" serves_the_benchmark
check "--kernels" is_chosen_by_tag
finish
