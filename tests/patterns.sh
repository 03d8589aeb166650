#!/bin/bash
# patterns.sh - The pattern language: the rules of tests/rules against their marks, and the limits.
# shellcheck disable=SC2016 # metavariables
. "$(dirname "$0")/harness/common.sh"

# Only a hang takes this long, even under a sanitizer.
patience=120

# repeat COUNT TEXT - Each %d in TEXT is the number of the repeat.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i }'
}

# search PATTERN BODY - Leaves the findings in `out` and the messages in `err`.
search() {
    printf 'void f(int x) {\n%s\n}\n' "$2" > in.c
    timeout $patience "$C2OMP" match -e "$1" in.c > out 2> err
}

# finds COUNT PATTERN BODY - Within the work limit.
finds() {
    search "$2" "$3" || die "failed: $(head -c 500 err)"
    [ ! -s err ] || die "said: $(head -c 500 err)"
    [ "$(grep -c '^in.c:' out)" = "$1" ] || die "found $(grep -c '^in.c:' out) instead of $1"
}

# gives_up PATTERN BODY - On code that has no match.
gives_up() {
    search "$@" || die "failed: $(head -c 500 err)"
    grep -q "rule '-' reached the work limit in 'in.c'" err || die "said: $(head -c 500 err)"
    [ ! -s out ] || die "found: $(head -c 500 out)"
}

too_deep() {
    search "$@"
    [ $? = 1 ] || die "the exit status is not 1: $(head -c 500 err)"
    grep -q "error: .*nested too deeply" err || die "said: $(head -c 500 err)"
}

# The negative holds, but is cut short before it gets there.
no_false_match_at_the_limit() {
    cat > rule.yaml << 'END'
rules:
  - {id: r, message: m, severity: INFO, languages: [c], patterns: [
      {pattern: "g(...)"}, {pattern-not: "g($...A, $...B, $...C, $...D, $...E, $...F, y, $...A)"}]}
END
    echo "int v = g($(repeat 200 'x, ') y, $(repeat 199 'x, ') x);" > in.c
    timeout $patience "$C2OMP" match --rules rule.yaml in.c > out 2> err || die "$(cat err)"
    grep -q "work limit" err || die "the limit was not reached"
    [ ! -s out ] || die "found: $(head -c 500 out)"
}

check "many ellipses among statements" finds 1971 "$(repeat 30 'g($X%d); ... ')" "$(repeat 2000 'g(x);\n')"
check "many ellipses among arguments" finds 0 "g($(repeat 30 '..., x, ') 1)" "g($(repeat 2000 'x, ') x);"
check "named ellipses" gives_up "g($(repeat 12 '$...A%d, ') 1)" "g($(repeat 2000 'x, ') x);"
check "steps through tall code" gives_up "g($(repeat 6 '..., $A%d, ') $(repeat 6 '$A%d + ') 1)" \
    "g($(repeat 40 "$(repeat 4000 '(')x$(repeat 4000 ')'), ") x);"

check "macros that lack a loop's body" finds 20 'if (x) { g(x); }' \
    "$(repeat 20 '#define EACH%d for (;;)\nif (x) { g(x); }\n')"

check "deep blocks" finds 1 'g(x); ... h(x);' "g(x); $(repeat 9000 '{') h(x); $(repeat 9000 '}')"
check "a deep expression" finds 1 'g(<... h(x) ...>)' "g(h(x) $(repeat 5000 '+ x'));"
check "a deep pattern" finds 1 "g($(repeat 5000 '!')x)" "g($(repeat 5000 '!')x);"
check "deep equal code" finds 1 'g($X, $X)' "g($(repeat 5000 '!')x, $(repeat 5000 '!')x);"
check "a long chain of constants" finds 1 'g(9000)' "int y = 0; $(repeat 9000 'y = y + 1;\n') g(y);"
check "code beyond the limit" too_deep 'g(x)' "$(repeat 30000 '!')g(x);"
check "a pattern beyond the limit" too_deep "$(repeat 30000 '!')x" 'g(x);'

if [ -x "$(dirname "$C2OMP")/compile-rules" ]; then
    check "no false match at the limit" no_false_match_at_the_limit
    for rules in "$srcdir"/tests/rules/*.yaml; do
        check "$(basename "$rules")" "$C2OMP" match --test "$rules"
    done
fi
finish
