#!/bin/bash
# cli.sh - The command line: options, exit statuses, files, patches and reports.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

multiply() {
    cat << 'END'
void multiply(int n, double *c, const double *a, const double *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
END
}

by_columns() {
    cat << 'END'
void add_rows(int n, double *restrict sums, const double *a)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            sums[j] += a[i * n + j];
}
END
}

# rule PATTERN - A rule file whose pattern starts at line 7, column 7.
rule() {
    printf 'rules:\n  - id: mine\n    message: found one\n    severity: INFO\n'
    printf '    languages: [c]\n    pattern: |\n      %s\n' "$1"
}

informs() {
    succeeds --version
    grep -qE '^c2omp [0-9]+\.[0-9]' out || die "no version: $(cat out)"
    succeeds --help
    for option in $(grep -oE '^  -[-a-zA-Z]+' out); do
        contains "$srcdir/docs/usage.md" "\`$option"
    done
    contains out "--min-work=N"
}

every_pass_dumps() {
    multiply > in.c
    succeeds --list-passes
    [ "$(cut -d' ' -f1 out | xargs)" = "tokens unfold ast types loops assertions calls \
directives access deps lower normal match options proposals search plan features emit" ] ||
        die "$(cat out)"
    echo '#define EACH _Pragma("acc parallel loop") for (int i = 0; i < n; i++)
        void fill(int n, double *a) { EACH a[i] = 1; }' > acc.c
    for pass in $(cut -d' ' -f1 out); do
        case $pass in
        unfold | directives | lower) succeeds --dump="$pass" acc.c ;;
        *) succeeds --dump="$pass" in.c ;;
        esac
        [ -s out ] || die "--dump=$pass prints nothing"
    done
}

streams_and_files_agree() {
    two_loops > in.c
    succeeds --min-work=0 < in.c
    mv out want
    contains want "#pragma omp parallel for"
    for arguments in "in.c" "-" "-o - in.c" "-- in.c"; do
        # shellcheck disable=SC2086
        succeeds --min-work 0 $arguments < in.c
        cmp want out || exit
    done
    succeeds --min-work=0 in.c -o apart.c
    succeeds --min-work=0 -ojoined.c in.c
    chmod 640 in.c
    succeeds --min-work=0 -o in.c in.c
    [ ! -s out ] && cmp want apart.c && cmp want joined.c && cmp want in.c || exit
    [ -n "$(find in.c -perm 640)" ] || die "the permissions changed"
}

empty_input() {
    succeeds
    [ ! -s out ] || die "output from nothing"
}

preprocessor_options() {
    mkdir plain quoted system
    echo 'int from_plain;' > plain/p.h
    echo 'int from_quoted;' > quoted/q.h
    echo 'int from_system;' > system/s.h
    echo 'int forced;' > first.h
    printf '#include <p.h>\n#include "q.h"\n#include <s.h>\nint A, B(2), C, x = __STDC_VERSION__;' > in.c
    succeeds -E -Iplain -iquote quoted -isystem system -include first.h -DA=one \
        -D 'B(n)=two##n' -DC=gone -UC -std=c99 in.c
    for text in from_plain from_quoted from_system forced one two2 C, 199901L; do
        contains out "$text"
    done
    succeeds -E -ansi <<< 'int x = __STRICT_ANSI__ + __STDC_VERSION__;'
    contains out "1 + __STDC_VERSION__"
}

compiler_flags_are_ignored() {
    two_loops > in.c
    succeeds in.c
    mv out want
    succeeds -O2 -g -Wall -Wl,-z,now -fopenmp -march=native -pthread -c -lm -l z -L lib in.c
    cmp want out
}

options_reach_the_analysis() {
    echo 'double f(double *a, int n) { double s = 0; for (int i = 0; i < n; i++) s += a[i];
        return s; }' > in.c
    says ", threads]" --fp=fast
    says ", none]" --fp=exact
    says "the same for any number of threads" --fp=reproducible
    echo 'void f(float *a, int *n) { for (int i = 0; i < *n; i++) a[i] = 1; }' > in.c
    says "[independent, "
    says "[guarded, " -fno-strict-aliasing
    echo 'void f(float *a, int n) { for (int i = 0; i <= n; i += 2) a[i] = 1; }' > in.c
    says "[independent, "
    says "[guarded, " -fwrapv
}

explains() {
    two_loops > in.c
    says remark
    for line in '4:5: remark: .* \[independent, threads\]$' '6:5: remark: .* \[dependent, none\]$' \
        '7:[0-9]*: note: '; do
        grep -q "^in.c:$line" err || die "no '$line' in: $(cat err)"
    done
    mv err explanation
    mv out want
    succeeds --min-work=0 --report=report.txt in.c
    cmp want out && cmp explanation report.txt
}

bad_usage() {
    fails 2 "did you mean '--explain'?" --expalin
    fails 2 "did you mean '--fp'?" -fp=exact
    fails 2 "did you mean '--min-work'?" -min-work=0
    fails 2 "unknown option '--zzz'" --zzz
    fails 2 "did you mean 'loops'?" --dump=loop
    fails 2 "-o needs a value" -o
    fails 2 "--report needs a value" --report=
    fails 2 "--diff takes no value" --diff=yes
    fails 2 "cannot be used together" --diff --pretty
    fails 2 "needs the plan" --pretty --explain
    fails 2 "one file at a time" a.c b.c
    fails 2 "'c++17'" -std=c++17
    fails 2 "'quick'" --fp=quick
    fails 2 "changes C's types" -fshort-enums
    fails 2 "'juggling'" --kernels=gemm,juggling
    for value in -1 1e6 ten 99999999999999999999; do
        fails 2 "'$value'" --min-work=$value
    done
    only_files err out
}

bad_input_touches_nothing() {
    printf 'int main(void)\n{\n    return 1 +;\n}\n' > in.c
    echo kept | tee out.c > report.json
    fails 1 "in.c:3:15: error: " in.c -o out.c --report=report.json
    fails 1 "<stdin>:3:15: error: " < in.c
    fails 1 "cannot read 'absent.c'" absent.c -o new.c
    fails 1 "cannot read '.'" .
    [ "$(cat out.c report.json | xargs)" = "kept kept" ] || die "a file was touched"
    only_files err in.c out out.c report.json
}

failed_write_touches_nothing() {
    two_loops > in.c
    echo kept > out.c
    fails 1 "cannot write 'absent/r.json'" in.c -o out.c --report=absent/r.json
    fails 1 "cannot write 'absent/r.json'" in.c --report=absent/r.json
    fails 1 "cannot write '.'" in.c -o . --report=r.json
    "$C2OMP" in.c --report=r.json >&- 2> err && die "success with a closed standard output"
    contains err "cannot write '<stdout>'"
    [ "$(cat out.c)" = kept ] || die "a file was touched"
    only_files err in.c out out.c
}

# shellcheck disable=SC2094 # reading and writing one file is what must be refused
inputs_are_never_overwritten() {
    echo '#include "h.h"' > in.c
    echo 'int x;' > h.h
    ln -s in.c link.txt
    fails 2 "would overwrite" in.c --report=./in.c
    fails 2 "would overwrite" in.c --report=link.txt
    fails 2 "would overwrite" --report=in.c < in.c
    fails 2 "would overwrite" in.c --diff -o in.c
    fails 2 "would overwrite" in.c -o h.h
    fails 2 "'in.c' is a C source" --report in.c
    fails 2 "'in.c' is a C source" cc -c --log in.c
    fails 2 "different files" in.c -o both --report=./both
    fails 2 "different files" in.c --report=out
    fails 2 "different files" in.c --report=-
    [ "$(cat in.c h.h)" = $'#include "h.h"\nint x;' ] || die "a file was touched"
}

# patch_gives_translation NAME COMMAND... - COMMAND changes how the file is saved.
patch_gives_translation() {
    local name=$1
    shift
    { two_loops && multiply; } | "$@" > "$name"
    succeeds --min-work=0 -o want -- "$name"
    succeeds --min-work=0 --diff -- "$name"
    patch -s -p0 -F0 < out || die "patch refuses: $(cat out)"
    cmp want "./$name" || exit
    succeeds --min-work=0 --diff -- "$name"
    [ ! -s out ] || die "a patch for a file that is already translated"
}

json_report() {
    { two_loops && multiply; } > in.c
    succeeds --min-work=0 --report=report.json < in.c
    holds '.version == 1 and [.loops[].line] == [4, 6, 11, 12, 13]'
    holds '.loops[0] | [.file, .column, .function, .verdict, .action] ==
        ["<stdin>", 5, "step", "independent", "threads"]'
    holds '.loops[1] | .verdict == "dependent" and .action == "none" and .notes[0].line == 7'
    holds '[.loops[].site] | unique | length == 5'
    holds 'all(.loops[]; .reason != "")'
    holds '[.matches[] | [.rule, .line, .end_line, .replaced]] == [["gemm", 11, 14, true]]'
    succeeds --min-work=0 --report=report.json --kernels=gemm in.c
    holds '.loops[2].action == "kernel"'
    succeeds --min-work=0 --report=report.json --kernels=none in.c
    holds '.matches == [] and .loops[2].action != "kernel"'
    succeeds --report=report.json
    holds '. == {version: 1, loops: [], matches: []}'
}

odd_names_stay_text() {
    local name=$'a "b" \\ $(c)\t\n\xff\xc3\xa9.c'
    two_loops > "$name"
    succeeds --report=report.json "$name"
    holds '.loops[0].file == "a \"b\" \\ $(c)\t\n\ufffd\u00e9.c"'
    ! grep -q $'\xff' report.json || die "the report is not UTF-8"
}

# shellcheck disable=SC2016 # metavariables
own_rules() {
    two_loops > in.c
    rule '$A[$I] * $A[$I]' > rules.yaml
    succeeds in.c
    mv out want
    succeeds --rules rules.yaml --report=report.json in.c
    cmp want out || die "a rule that only searches changed the file"
    contains report.json '"line": 5, "column": 16, "end_line": 5, "rule": "mine"'
    contains report.json '"replaced": false'
    succeeds --rules=rules.yaml --dump=match in.c
    contains out '$A = b'
    says "in.c:5:16: remark: matches rule 'mine': found one" --rules rules.yaml
}

# shellcheck disable=SC2016 # metavariables
bad_rules() {
    fails 1 "cannot read 'absent.yaml'" --rules absent.yaml
    rule $'f();\n      g($X +);' > rules.yaml
    fails 1 "rules.yaml:8:13: error: " --rules rules.yaml
    contains err "rule 'mine'"
    { rule 'f()' && echo '    paths: {}'; } > rules.yaml
    fails 1 "rules.yaml:8:5: error: rule 'mine': the key 'paths'" --rules rules.yaml
    { rule 'f()' && echo '    kernel: {file: fft.c, types: [float], call: fft()}'; } > rules.yaml
    fails 1 "rules.yaml:2:5: error: rule 'mine': there is no file 'fft.c'" --rules rules.yaml
    { rule 'f()' && echo '    kernel: {file: gemm.c, types: [float], call: g()}'; } > rules.yaml
    fails 1 "error: rule 'mine': 'kernels/gemm.c' defines no function 'g'" --rules rules.yaml
    cp "$srcdir/patterns/gemm.yaml" again.yaml
    fails 1 "already a rule with this id" --rules "$srcdir/patterns/gemm.yaml" --rules again.yaml
}

chooses_moves() {
    by_columns > in.c
    says "remark: restructured: " --min-work=100000
    succeeds --restructure=none --force-restructure=1 --dump=options in.c
    ! grep restructured out || die "a move was made"
    succeeds --restructure=fuse,interchange --dump=options in.c
    grep -qx ' *restructured: j moved inwards' out || die "other moves were made: $(cat out)"
    fails 2 "'twist' is not one of distribute, fuse," --restructure=tile,twist in.c
    fails 2 "'none' by itself" --restructure=tile,none in.c
    fails 2 "'' is not one of" --restructure=tile, in.c
    fails 2 "needs a value" --restructure= in.c
}

forces_moves() {
    by_columns > in.c
    says "restructured: j moved inwards" --restructure=interchange --force-restructure=1
    local seed moves=--restructure=interchange,tile,lanes,jam
    for seed in 0 1 2 3 4; do
        succeeds $moves --force-restructure=$seed in.c -o "$seed.c"
    done
    succeeds $moves --force-restructure=4 in.c
    cmp out 4.c || die "one seed gave two translations"
    [ "$(cat ./[0-4].c | grep -F 'in their own order' | sort -u | wc -l)" -gt 1 ] ||
        die "all seeds gave the same moves"
    fails 2 "takes a whole number" --force-restructure=-1 in.c
}

reads_machine() {
    by_columns > in.c
    printf '# One core\r\n\r\n\tcores=1\r\nl2-bytes = 2 MiB # its own\r\nl1-bytes = 48K' > one.txt
    succeeds --dump=options in.c
    contains out ", on threads"
    succeeds --machine=one.txt --dump=options in.c
    contains out "restructured: "
    ! grep ", on threads" out || die "threads for one core"

    echo 'void f(int n, double *a) { for (int i = 0; i < n; i++) a[i] *= 2; }' > in.c
    echo 'vector-bytes = 16' > narrow.txt
    says "n >= 100000 " --min-work=100000
    says "n >= 50000 " --min-work=100000 --machine=narrow.txt

    fails 2 "would overwrite" --machine=narrow.txt in.c -o narrow.txt
    fails 2 "would overwrite" --machine=narrow.txt in.c --report=./narrow.txt
    [ "$(cat narrow.txt)" = 'vector-bytes = 16' ] || die "the machine file was touched"
}

# refuses_machine LINE MESSAGE - The line is the second of the file.
refuses_machine() {
    printf 'line-bytes = 64\n%s\n' "$1" > machine.txt
    fails 1 "machine.txt:2:$2" --machine=machine.txt in.c
}

bad_machines() {
    by_columns > in.c
    fails 1 "cannot read 'absent.txt'" --machine=absent.txt in.c
    refuses_machine ' threads = 4' "2: error: expected one of these keys: cores, vector-bytes,"
    refuses_machine 'cores: 4' "1: error: expected '=' after the key"
    refuses_machine 'line-bytes = 64' "1: error: this key is given twice"
    local value
    for value in '' 0 -1 4097 1.5 '4 5' four 99999999999999999999; do
        refuses_machine "cores = $value" "9: error: 'cores' must be a whole number from 1 to 4096"
    done
    refuses_machine 'l1-bytes = 32' "12: error: 'l1-bytes' must be"
}

for test in informs every_pass_dumps streams_and_files_agree empty_input preprocessor_options \
    compiler_flags_are_ignored options_reach_the_analysis explains bad_usage \
    bad_input_touches_nothing failed_write_touches_nothing inputs_are_never_overwritten \
    chooses_moves forces_moves reads_machine bad_machines; do
    check "$test" "$test"
done

if have patch; then
    check "a patch" patch_gives_translation in.c cat
    check "a patch for CR LF" patch_gives_translation in.c sed $'s/$/\r/'
    check "a patch for CR" patch_gives_translation in.c tr '\n' '\r'
    check "a patch for one unended line" patch_gives_translation in.c tr '\n' ' '
    check "a patch for an odd name" patch_gives_translation $'-a "b"\t\\.c' cat
else
    lacking patch
fi

if have jq; then
    check json_report json_report
    check odd_names_stay_text odd_names_stay_text
else
    lacking jq
fi

if [ -x "$(dirname "$C2OMP")/compile-rules" ]; then
    check own_rules own_rules
    check bad_rules bad_rules
else
    check "--rules without libyaml" fails 1 "without libyaml" --rules "$srcdir/patterns/gemm.yaml"
fi
finish
