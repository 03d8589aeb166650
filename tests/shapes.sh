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

is_searched_as_marked() {
    diff <(marks "$1") <("$C2OMP" match --json "$1" | jq -r '.results[] | "\(.start.line) \(.check_id)"')
}

is_chosen_by_tag() {
    local file=$srcdir/tests/shapes/found.c
    diff <(marks "$file" | grep -E 'matvec|transpose') <(matches --kernels=matvec,transpose "$file") &&
        jq -e 'any(.matches[]; .replaced)' report.json > /dev/null &&
        [ -z "$(matches --kernels=none "$file")" ] && grep -q 'in their own order' out.c
}

if ! have jq; then
    lacking jq
    finish
fi
for file in "$srcdir"/tests/shapes/*.c; do
    check "${file##*/}: translation" is_translated_as_marked "$file"
    check "${file##*/}: search" is_searched_as_marked "$file"
done
check "--kernels" is_chosen_by_tag
finish
