#!/bin/bash
# golden.sh [FILE.c...] - tests/golden/PASS/NAME.c must give the text of NAME.PASS.
# With UPDATE=1 that text is written instead; read the diff before committing it.
. "$(dirname "$0")/harness/common.sh"

# shellcheck disable=SC2086 # the flags are several words
run_pass() {
    local pass=$1 input=$2 flags
    flags=$(header flags "$input")
    case $pass in
    pretty) "$C2OMP" $flags --pretty < "$input" ;;
    explain) { "$C2OMP" $flags --explain < "$input" > /dev/null; } 2>&1 ;;
    *) "$C2OMP" $flags --dump="$pass" < "$input" ;;
    esac
}

matches_golden_file() {
    local input=$1 pass
    pass=$(basename "$(dirname "$input")")
    run_pass "$pass" "$input" > got || die "c2omp failed: $(cat got)"
    if [ "${UPDATE:-}" = 1 ]; then
        cp got "${input%.c}.$pass"
    else
        diff -u "${input%.c}.$pass" got
    fi
}

[ $# -gt 0 ] || set -- "$srcdir"/tests/golden/*/*.c
while read -r input; do
    check "${input#"$srcdir"/}" matches_golden_file "$input"
done < <(absolute "$@")
finish
