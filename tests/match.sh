#!/bin/bash
# match.sh - `c2omp match`: its operands, its output, its fixes and its tests of rules.
# shellcheck disable=SC2016 # metavariables
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# exits STATUS ARGUMENT... - Of `c2omp match`, with its output in `out` and `err`.
exits() {
    local wanted=$1 status
    shift
    "$C2OMP" match "$@" > out 2> err
    status=$?
    [ $status -eq "$wanted" ] || die "status $status instead of $wanted for $*: $(cat out err)"
}

# heads PLACE... - The findings in `out` are at just these places.
heads() {
    local found
    found=$(grep -aoE '^[^ ]+:[0-9]+:[0-9]+' out | xargs)
    [ "$found" = "$*" ] || die "found '$found' instead of '$*': $(cat out err)"
}

lacks() {
    ! grep -aqF -- "$2" "$1" || die "'$2' in: $(cat "$1")"
}

# is FILE FORMAT - The file holds just what printf makes of FORMAT.
is() {
    # shellcheck disable=SC2059
    printf "$2" | cmp -s - "$1" || die "$1 is: $(cat -A "$1")"
}

json() {
    exits "$@" --json
    mv out report.json
}

# rule ID PATTERN [FIX] - An item of a rule file.
rule() {
    printf -- '- {id: %s, message: "saw $X", severity: WARNING, languages: [c],\n' "$1"
    printf '   metadata: {tags: [one, two]}, pattern: "%s"%s}\n' "$2" "${3+, fix: \"$3\"}"
}

rules() {
    echo rules:
    rule "$@"
}

calls() {
    printf 'void run(int n)\n{\n    old(n + 1);\n    other(n);\n}\n'
}

# multiply [FACTOR] - With a factor that varies, it is a near miss.
multiply() {
    cat << END
void multiply(int n, double *c, const double *a, const double *b)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += ${1+$1 * }a[i * n + k] * b[k * n + j];
}
END
}

# Usage

help_is_documented() {
    succeeds match --help
    for option in $(grep -oE '^  -[-a-zA-Z]+' out); do
        grep -qF -- "\`$option" "$srcdir"/docs/{match,usage}.md || die "no manual for $option"
    done
    contains out --autofix
    lacks out --out-dir
    succeeds --help
    contains out "c2omp match"
    lacks out --autofix
}

bad_usage() {
    fails 2 "did you mean '--autofix'?" match --autofx
    fails 2 "did you mean '--error'?" match -error
    fails 2 "'--json' is an option of 'c2omp match', not of 'c2omp'" --json
    fails 2 "'--out-dir' is an option of 'c2omp', not of 'c2omp match'" match --out-dir=x
    fails 2 "-e needs a value" match -e
    fails 2 "--replacement needs a value" match -e 'f()' --replacement
    fails 2 "needs a pattern" match --replacement x
    fails 2 "twice" match -e 'f()' --replacement x --replacement y
    fails 2 "'java'" match --lang java -e 'f()'
    fails 2 "'sometimes'" match --color=sometimes
    fails 2 "cannot be used together" match --diff --autofix
    fails 2 "cannot be used together" match --diff --json
    fails 2 "nothing else" match --autofix --json
    fails 2 "searches no file" match --list in.c
    fails 2 "'no-such-tag'" match --kernels=no-such-tag
    fails 1 "error: " match -e 'f(+' --json
}

a_file_named_match() {
    calls | tee in.c > match
    succeeds match -o copy.c
    cmp in.c copy.c || exit
    "$C2OMP" match 2> err | cmp in.c - || exit
    contains err "translating the file 'match'"
    succeeds match -e 'old($X)' in.c match
    heads in.c:3:5 match:3:5
    printf '\177ELF' > match
    succeeds match
}

# writes STATUS ARGUMENT... - With -o, just what it would have printed.
writes() {
    exits "$@" < in.c
    mv out printed
    echo stale > found
    exits "$@" -o found < in.c
    [ ! -s out ] && cmp printed found || exit
}

output_to_a_file() {
    calls | tee in.c notes.txt > kept
    local fix=(-e 'old($X)' --replacement 'new($X)')
    writes 0 "${fix[@]}" in.c notes.txt
    writes 1 "${fix[@]}" --error --json
    writes 0 "${fix[@]}" --diff in.c
    writes 0 "${fix[@]}" --autofix
    writes 0 -e 'absent()' in.c
    writes 0 --list
    ln -s in.c link
    for path in in.c link notes.txt; do
        fails 2 "would overwrite" match "${fix[@]}" . notes.txt --output=$path
    done
    # shellcheck disable=SC2094 # reading and writing one file is what must be refused
    fails 2 "would overwrite" match "${fix[@]}" -o notes.txt < notes.txt
    fails 1 "cannot write 'absent/found'" match "${fix[@]}" in.c -o absent/found
    fails 1 "cannot read 'absent.c'" match "${fix[@]}" absent.c -o notes.txt
    cmp kept in.c && cmp kept notes.txt
}

# Operands

folders_and_streams() {
    mkdir -p src/sub src/.hidden
    calls | tee src/b.c src/a.h src/sub/c.c src/.hidden/d.c > src/notes.txt
    ln -s .. src/sub/loop
    ln -s b.c src/alias.c
    succeeds match -e 'old($X)' src ./src/b.c src/notes.txt
    heads src/a.h:3:5 src/b.c:3:5 src/sub/c.c:3:5 src/notes.txt:3:5
    succeeds match --lang c -e 'other(...)' -e 'old(...)' < src/b.c
    heads "<stdin>:3:5" "<stdin>:4:5"
    exits 1 --error -e 'old($X)' - < src/b.c
    exits 0 --error -e 'absent($X)' src
    mkdir empty
    exits 0 -e 'old($X)' empty
    contains err "no file in 'empty'"
}

bad_files_stop_nothing() {
    calls | tee a.c > z.c
    head -c 100 /dev/zero > binary.c
    exits 1 -e 'old($X)' a.c absent.c binary.c z.c
    heads a.c:3:5 z.c:3:5
    contains err "cannot read 'absent.c'"
    contains err "binary.c:1:1: error: "
    "$C2OMP" match -e 'old($X)' a.c >&- 2> err && die "success with a closed standard output"
    contains err "cannot write '<stdout>'"
    (ulimit -f 0 && "$C2OMP" match -e 'old($X)' --replacement x --autofix a.c 2>&1) | cat > err
    contains err "cannot write 'a.c'"
    cmp a.c z.c || exit
}

gaps_are_told() {
    { echo 'int broken = ) ] 3 @;' && calls; } > in.c
    exits 0 -e 'old($X)' in.c
    heads in.c:4:5
    grep -q '^in.c:1:[0-9]*: warning: this cannot be read as C' err || die "$(cat err)"
}

# Output

readable() {
    calls > in.c
    succeeds match -e 'old($X)' --replacement 'new($X)' in.c
    is out 'in.c:3:5: match: old($X)\n    3 |     old(n + 1);\n      |     ^~~~~~~~~~\n      fix: new(n + 1)\n'
    NO_COLOR=1 succeeds match -e 'old($X)' --color=always in.c
    contains out $'    \033[1;31mold(n + 1)\033[0m;'
}

on_a_terminal() {
    calls > in.c
    local search="\"\$C2OMP\" match -e 'old(...)' in.c"
    export C2OMP TERM=xterm
    NO_COLOR='' script -qec "$search" /dev/null > out
    contains out $'\033[1;31mold'
    contains out "1 finding in 1 of 1 file"
    NO_COLOR=1 script -qec "$search" /dev/null > out
    lacks out $'\033'
}

control_bytes_stay_harmless() {
    printf 'void f(void) { old("\033[2J\302\233\233\303\251"); }\n' > $'\033]0;name\a.c'
    exits 0 -e 'old($X)' --replacement 'new($X)' .
    contains out $'./?]0;name?.c:1:16'
    contains out $'old("?[2J??\303\251")'
    lacks out $'\033'
}

long_matches_are_shortened() {
    { echo 'void f(void) { old(' && seq -f '%g,' 100 && echo '0); }'; } > tall.c
    succeeds match -e 'old(...)' tall.c
    contains out "(95 more lines)"
    contains out "102 | 0); }"
    echo "int a[] = {$(seq -s, 2000), old($(seq -s, 2000)), $(seq -s, 2000)};" > wide.c
    succeeds match -e 'old(...)' wide.c
    contains out "2000, old(1,2,"
    [ "$(wc -c < out)" -lt 1000 ] || die "too long: $(cat out)"
}

json_shape() {
    calls > in.c
    json 0 -e 'old($X)' --replacement 'new($X)' in.c
    holds '.errors == [] and .paths.scanned == ["in.c"] and (.results | length) == 1'
    holds '.results[0] | [.check_id, .path, .start, .end] ==
        ["-", "in.c", {line: 3, col: 5, offset: 22}, {line: 3, col: 15, offset: 32}]'
    holds '.results[0].extra | [.lines, .fix, .metadata, .metavars["$X"].abstract_content,
        .metavars["$X"].start.offset] == ["    old(n + 1);", "new(n + 1)", {}, "n + 1", 26]'
    json 0 -e 'absent()' in.c
    holds '.results == []'
}

json_of_bad_files() {
    local name=$'a"\\\n\xff.c'
    printf 'int broken = ) ] @;\nvoid f(void) { old("\377\001"); /* \0 */ }\n' > "$name"
    json 1 -e 'old($X)' "$name" absent.c
    holds '.results[0] | .path == "a\"\\\n\ufffd.c" and
        .extra.metavars["$X"].abstract_content == "\"\ufffd\u0001\"" and
        (.extra.lines | endswith("*/ }"))'
    holds '.errors[0] | .level == "warn" and .spans[0].start.line == 1'
    holds '.errors[-1] | .level == "error" and .path == "absent.c"'
    holds '.paths.scanned | length == 1'
    lacks report.json $'\xff'
}

work_limit_is_told() {
    { echo 'void f(void) {' && seq -f 'g(%g);' 300 && echo '}'; } > in.c
    json 0 -e 'g($A); ... g($B); ... g($C); ... g($D); ... g($A + $B + $C + $D);' in.c
    holds '[.errors[] | [.type, .rule_id]] == [["Timeout", "-"]]'
    contains err "work limit"
}

own_rules() {
    mkdir -p rules/more
    rules first 'old($X)' > rules/a.yaml
    rules second 'other($X)' > rules/more/b.yml
    { calls && multiply; } > in.c
    succeeds match --rules rules in.c
    heads in.c:3:5 in.c:4:5
    contains out "in.c:3:5: warning: saw n + 1 [first]"
    succeeds match --list --rules rules/a.yaml
    grep -qE '^first +search +one two +saw' out && grep -qE '^gemm +kernel' out || die "$(cat out)"
    echo 'rules: [{id: bad}]' > rules/bad.yaml
    fails 1 "rules/bad.yaml:1:" match --rules rules in.c
}

nosemgrep() {
    rules mine 'old($X)' > rules.yaml
    cat > in.c << 'END'
void f(void) {
    old(2'000); // nosemgrep
    old(3);
    /* NOSEM */
    old(5);
    // nosemgrep: other, folder.mine
    old(7);
    old(8); // nosemgrep: other, not-mine
    old("// nosemgrep");
    old(10); // nosemgrepping
}
END
    succeeds match --rules rules.yaml in.c
    heads in.c:3:5 in.c:8:5 in.c:9:5 in.c:10:5
}

# Fixes

patch_gives_the_fixes() {
    mkdir src
    calls | tee src/a.c | sed $'s/$/\r/' > "src/b c.c"
    cp -r src want
    succeeds match -e 'old($X)' --replacement 'new($X)' --autofix want
    succeeds match -e 'old($X)' --replacement 'new($X)' --diff src
    contains src/a.c "old("
    patch -s -p0 -F0 --binary < out && diff -r want src || die "$(cat out)"
    contains src/a.c "new(n + 1);"
}

autofix_keeps_the_rest() {
    printf '\357\273\277void f(void)\r\n{\r\n\told(a,\r\n\t    b); /* \351 */\r\n}' > real.c
    chmod 751 real.c
    ln -s real.c link.c
    succeeds match -e 'old($A, $B);' --replacement $'if ($A)\n\tnew($B);\n\ndone();\n' --autofix link.c
    is real.c '\357\273\277void f(void)\r\n{\r\n\tif (a)\r\n\t\tnew(b);\r\n\r\n\tdone(); /* \351 */\r\n}'
    [ -L link.c ] && [ -n "$(find real.c -perm 751)" ] || die "$(ls -l)"
    only_files err link.c out real.c
}

a_regex_keeps_line_ends() {
    rules note '//.*$' '/**/' | sed 's/pattern:/pattern-regex:/' > rules.yaml
    succeeds match --rules rules.yaml --autofix < <(printf 'a; // x\r\nb; // y\n')
    is out 'a; /**/\r\nb; /**/\n'
}

a_file_is_fixed_once() {
    echo 'int x = old(1);' > in.c
    ln -s in.c again.c
    succeeds match -e 'old($X)' --replacement 'old($X + 1)' --autofix . in.c
    is in.c 'int x = old(1 + 1);\n'
}

fixes_of_a_stream() {
    succeeds match --autofix -e 'old($X)' --replacement 'new($X)' -e 'other($X);' --replacement '' \
        < <(calls)
    is out 'void run(int n)\n{\n    new(n + 1);\n    \n}\n'
    succeeds match --autofix --replacement x -e 'absent()' < <(calls)
    calls | cmp - out || exit
    exits 0 --autofix -e 'old($X)' --replacement 'new($X)' <<< 'int x = old(old(1)) + old(2);'
    is out 'int x = new(old(1)) + new(2);\n'
    contains err "<stdin>:1:13: warning: the fix of rule '-' is left out: it overlaps"
    succeeds match --autofix -e 'old($X)' --replacement $'new(\n  $X)' <<< '#define M old(1)'
    is out '#define M new( \\\n  1)\n'
    exits 0 --diff -e 'old($X)' < <(calls)
    contains err "no rule has a fix"
}

# Kernel rules

catalogue_matches() {
    { echo '#include "absent.h"' && multiply; } > in.c
    multiply k > near.c
    exits 0 -DN=n in.c near.c
    heads in.c:4:5
    contains out "[gemm]"
    lacks err remark
    exits 0 -DN=n --explain near.c
    contains err "near.c:3:5: remark: has the shape of rule 'gemm'"
    exits 0 -DN=n --kernels=none in.c
    heads
    echo 'int f(void) { return 1 +; }' | tee bad.c > bad.h
    exits 1 -DN=n bad.c in.c
    heads in.c:4:5
    contains err "the kernel rules were not tried on 'bad.c'"
    exits 0 bad.h
}

catalogue_as_json() {
    { multiply && echo '#include "absent.h"'; } > in.c
    json 0 -DN=n in.c
    holds '[.errors[].type] == ["Missing header"]'
    holds '.results[0] | [.check_id, .start.line, .end.line] == ["gemm", 3, 6]'
    holds '.results[0].extra.metavars["$I"].abstract_content == "i"'
    json 0 --list
    holds '.rules[] | select(.id == "gemm") | .builtin and .kind == "kernel" and .tags != []'
}

# Tests of rules

passing_test() {
    { rules one 'old($X)' 'new($X)' && rule two '$F(2)'; } > "$1.yaml"
    cat > "$1.c" << 'END'
void f(void) {
    // ruleid: one
    old(1);
    /* ruleid: one, two */
    old(2);
    //ruleid:two
    // ok: one
    other(2);
    /* Not this one.
     * ok: one
     */
    puts("// ruleid: one");
    // todoruleid: one
    (*pointer)(1);
    // todook: one
    old(3);
}
END
    sed 's/old(/new(/' "$1.c" > "$1.fixed.c"
}

tests_pass() {
    mkdir -p rules/sub apart/sub
    passing_test rules/sub/x
    for operands in rules rules/sub/x.yaml rules/sub/x.c "--rules rules" "$(echo rules/sub/*)"; do
        # shellcheck disable=SC2086
        succeeds match --test $operands
        is out '6 of 6 marks agree (ruleid: 4 of 4, ok: 2 of 2); 2 todo; 1 of 1 fixed files agree\n1 of 1 test files passed\n'
    done
    succeeds match --test rules -o outcome
    contains outcome "1 of 1 test files passed"
    mv rules/sub/*.c apart/sub
    rules greedy '$F(...)' > rules/x.yaml
    exits 0 --test --rules rules apart
    contains err "'rules/x.yaml' is not tested"
    mv apart/sub/x.c renamed.c
    succeeds match --test --rules rules/sub/x.yaml renamed.c
    succeeds match --test renamed.c rules/sub/x.yaml
}

tests_fail() {
    passing_test x
    sed -i 's/old(1)/odd(1)/; s/other(2)/old(2)/; s/puts(.*/;\n    old(4);/' x.c
    exits 1 --test
    contains out "./x.c:3: missed: rule 'one'"
    contains out "./x.c:8: unexpected: rule 'one'"
    contains out "./x.c:13: unexpected: rule 'one'"
    contains out "./x.fixed.c:3: differs"
    contains out "4 of 6 marks agree"
}

tests_as_json() {
    passing_test x
    rules lonely 'f()' > y.yaml
    json 0 --test x.yaml y.yaml
    holds '.passed and .config_missing_tests == ["y.yaml"] and .fixtest_results["x.c"].passed'
    holds '.results["x.yaml"].checks.one ==
        {passed: true, matches: {"x.c": {expected_lines: [3, 5], reported_lines: [3, 5]}}, errors: []}'
    sed 's/old(1)/odd(1)/; s/ ok: one/ ok: none/' x.c > z.c
    json 1 --test --rules x.yaml x.c z.c
    holds '.passed == false and .config_missing_fixtests == ["x.yaml"]'
    holds '.results["x.yaml"].checks | map_values(.passed) == {none: false, one: false, two: true}'
    holds '.results["x.yaml"].checks.one.matches | map_values(.reported_lines) ==
        {"x.c": [3, 5], "z.c": [5]}'
    echo 'no: [' >> x.yaml
    json 1 --test x.yaml
    holds '.results == {} and (.config_with_errors[0] | .filename == "x.yaml" and .error != "")'
}

tests_cannot_pass_idly() {
    fails 1 "nothing to test" match --test
    fails 1 "cannot read 'absent.yaml'" match --test absent.yaml
    rules right 'old($X)' > x.yaml
    fails 1 "nothing to test" match --test
    echo 'int x;' > x.c
    fails 1 "nothing to test" match --test
    printf '// ok: rigth\nint x;\n' > x.c
    exits 1 --test
    contains out "x.c:1: unknown: rule 'rigth'"
}

a_refused_file_spoils_no_other() {
    passing_test a
    passing_test b
    echo 'no: [' >> a.yaml
    exits 1 --test .
    contains err "a.yaml:"
    contains out "6 of 12 marks agree"
    contains out "1 of 2 test files passed"
}

tests_of_kernel_rules() {
    multiply | sed '3i // ruleid: gemm' > in.c
    multiply k | sed 's/multiply/near/; 3i // ok: gemm' >> in.c
    succeeds match --test -DN=n in.c
    contains out "2 of 2 marks agree"
    exits 1 --test -DN=n --fp=exact in.c
    contains out "in.c:4: missed"
}

# kernel_rule ID [KEY] - Its kernel is in scale.c.
kernel_rule() {
    printf -- '- {id: %s, message: "$Y by $A", severity: INFO, languages: [c],\n' "$1"
    printf '   pattern: "for ($I = $_; $I < $_; $I++) $Y[$I] = $A * $X[$I];",\n'
    printf '   kernel: {file: scale.c, call: "scale(count($I), $A, start($X), start($Y))", %s}}\n' "$2"
}

own_kernel_rules() {
    { echo rules: && kernel_rule sure '' && kernel_rule unsure 'propose: true'; } > scale.yaml
    cat > scale.c << 'END'
void scale(long n, double a, const double *x, double *y)
{
    for (long i = 0; i < n; i++)
        y[i] = a * x[i];
}
END
    fails 1 "'./scale.c' is a kernel, not a test" match --test
    cat > scale.test.c << 'END'
void f(int n, double s, double *p, double *q)
{
    // ruleid: sure, unsure
    for (int k = 0; k < n; k++)
        q[k] = p[k] * s;
    // ok: sure
    for (int k = 0; k < n; k++)
        q[k] = p[k] * k;
}
END
    for operands in . scale.test.c "--rules . ."; do
        # shellcheck disable=SC2086
        exits 0 --test $operands
        is out '3 of 3 marks agree (ruleid: 2 of 2, ok: 1 of 1)\n1 of 1 test files passed\n'
    done
    exits 0 --rules scale.yaml --explain scale.test.c
    contains out "scale.test.c:4:5: info: q[k] by s [sure]"
    [ "$(grep -c 'only proposed: ' out)" = 1 ] || die "$(cat out)"
    contains err "scale.test.c:7:5: remark: has the shape of rule 'unsure'"
}

excluded_and_included() {
    mkdir -p src/old src/older lib/old
    for file in src/a.c src/a.h src/old/b.c src/older/c.c lib/old/d.c; do echo 'int x = f();' > $file; done
    exits 0 -e 'f()' --exclude=old/ --exclude '*.h' src lib
    heads src/a.c:1:9 src/older/c.c:1:9
    exits 0 -e 'f()' --include='src/old*' --exclude=c.c src lib src/a.h
    heads src/a.h:1:9 src/old/b.c:1:9
    fails 2 "cannot be used with --test" match --test --exclude=old
}

run_all() {
    for test; do
        check "$test" "$test"
    done
}

run_all help_is_documented bad_usage output_to_a_file a_file_named_match folders_and_streams \
    bad_files_stop_nothing gaps_are_told readable control_bytes_stay_harmless \
    long_matches_are_shortened autofix_keeps_the_rest a_file_is_fixed_once fixes_of_a_stream \
    catalogue_matches tests_of_kernel_rules excluded_and_included

if have script; then run_all on_a_terminal; else lacking script; fi
if have patch; then run_all patch_gives_the_fixes; else lacking patch; fi
if have jq; then
    run_all json_shape json_of_bad_files work_limit_is_told catalogue_as_json
else
    lacking jq
fi
if [ -x "$(dirname "$C2OMP")/compile-rules" ]; then
    run_all own_rules nosemgrep tests_pass tests_fail tests_cannot_pass_idly \
        a_refused_file_spoils_no_other a_regex_keeps_line_ends own_kernel_rules
    ! have jq || run_all tests_as_json
fi
finish
