#!/bin/bash
# Users' kernel files, loose rules, and the accepting of proposals.
# shellcheck disable=SC2016  # jq filters and patterns are meant literally
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/command.sh"

data=$(absolute "$srcdir/tests/proposals")
if ! "$C2OMP" --rules "$data/calls.yaml" < /dev/null 2> "$scratch/probe" &&
    grep -q libyaml "$scratch/probe"; then
    echo "SKIP: this c2omp reads no rule files"
    finish
fi
have jq || { lacking jq; finish; }
clang=$(find_clang) || lacking clang

# builds_alike RUNS COMPILER FLAG... - `out` prints what in.c does, and calls kernels RUNS times.
builds_alike() {
    local runs=$1
    shift
    runs_outputs || return 0
    [ -e expected ] || { gcc -w in.c -o old && ./old > expected 2> /dev/null; } || die "in.c fails"
    "$@" -Wall -Wextra -Werror -Wno-builtin-declaration-mismatch -Wno-unknown-warning-option \
        -x c out -o new -lm || die "$* does not build the output"
    OMP_NUM_THREADS=3 ./new 2> runs | diff expected - || die "$* gives another result"
    [ "$(cat runs)" = "$runs" ] || die "kernels ran $(cat runs) times instead of $runs"
}

is_settled() {
    cp out once.c
    succeeds "$@" once.c
    cmp out once.c || die "a second run changes the output"
}

# marked NAME RULES RUNS - The marks are explained in proposals/marks.jq.
marked() {
    local options=(--min-work=0 --rules "$data/$1.yaml")
    cp "$data/$1.c" in.c
    succeeds "${options[@]}" --report=report.json in.c
    holds 'all(.matches[]; .replaced or .accepted | not) and any(.matches[]; .proposed)'
    ! grep -v // out | grep -q c2omp_kernel || die "a proposal was made without consent"

    succeeds "${options[@]}" --accept="$2" --report=report.json in.c
    jq -r --rawfile source in.c -f "$data/marks.jq" report.json > wrong || die "jq failed"
    [ ! -s wrong ] || die "$(cat wrong)"
    contains out 'accepted but not proved'
    builds_alike "$3" gcc -fopenmp
    builds_alike "$3" gcc -Wno-unknown-pragmas
    [ -z "$clang" ] || builds_alike "$3" "$clang" -fopenmp -Wno-incompatible-library-redeclaration
    is_settled "${options[@]}" --accept="$2"
}
check "calls" marked calls dot,sort,tail,norm,shrink 16
check "strict rules" marked nests unscaled,single,add 5
check "loops" marked loops sum,scale,search,axpy 11

# rule PATTERN CALL [FILE] - Writes rule.yaml, with one rule called r.
rule() {
    printf 'rules:\n  - id: r\n    message: m\n    severity: INFO\n    languages: [c]
    pattern: "%s"\n    kernel: {file: %s, call: "%s"}\n' "$1" "${3:-k.c}" "$2" > rule.yaml
}

# A program with three calls of slow(), and a rule that proposes fast() for each.
three_calls() {
    rule 'slow($X)' 'fast($X)'
    printf 'extern int kernel_runs;\nint fast(int x) { kernel_runs++; return x + x; }\n' > k.c
    cat > in.c <<'END'
#include <stdio.h>
int kernel_runs;
static int slow(int x) { return 2 * x; }
int main(void)
{
    int one = slow(1);
    int two = slow(2);
    int three = slow(3);
    printf("%d %d %d\n", one, two, three);
    return fprintf(stderr, "%d\n", kernel_runs) < 0;
}
END
}

explained() {
    three_calls
    says "in.c:6:15: remark: rule 'r' proposes a change: m" --rules rule.yaml
    contains err '    - slow(1)'
    contains err '    + c2omp_kernel_fast(1)'
    contains err 'use --accept=r or --ask'
    cmp in.c out || die "the file was changed"
    says "rule 'r' made this change, accepted but not proved" --rules rule.yaml --accept r
    fails 2 "no kernel rule has the id 'gemn'; did you mean 'gemm'?" \
        --rules rule.yaml --accept=r,gemn in.c
    succeeds --rules rule.yaml --accept=r --kernels=none in.c
    cmp in.c out || die "--kernels=none let a kernel in"
}
check "--explain and --accept" explained

equal_condition() {
    three_calls
    rule 'slow($X)' 'fast($X)' 'k.c, requires: [holds: kernel_runs == 0]'
    sed -i 's/int two = slow(2);/int two = 0; slow(2);/' in.c
    succeeds --rules rule.yaml --accept=r in.c
    contains out 'if (kernel_runs == 0)'
    builds_alike 1 "${clang:-gcc}" -Wno-unused-value
}
check "a condition gets no parentheses that draw a warning" equal_condition

overlapping() {
    three_calls
    sed -i 's/slow(1)/slow(slow(1))/' in.c
    says "nearly matches rule 'r': it overlaps the accepted change of rule 'r' at line 6" \
        --rules rule.yaml --accept=r
    builds_alike 3 gcc
    is_settled --rules rule.yaml --accept=r
}
check "one match inside another" overlapping

# answers TYPED ACCEPTED - The program comes on standard input all the same.
answers() {
    printf '%b' "$1" |
        script -qec "'$C2OMP' --rules rule.yaml --ask --report=report.json < in.c > out" /dev/null \
            > screen || die "status $?: $(cat screen)"
    contains screen '+ c2omp_kernel_fast(1)'
    holds "[.matches[].accepted] == $2"
}

asking() {
    three_calls
    answers 'y\nwhat\n\nN\nyes\n' '[true, false, true]'
    builds_alike 2 gcc
    answers 'n\na\n' '[false, true, true]'
    answers 'y\nq\n' '[true, false, false]'
    answers '\004' '[false, false, false]'
    setsid -w "$C2OMP" --rules rule.yaml --ask in.c > out 2> err && die "no error without a terminal"
    contains err '--ask needs a terminal'
    [ ! -s out ] || die "output despite the error"
}
if have script && have setsid; then check "--ask" asking; else lacking "script and setsid"; fi

manuals_example() {
    sed -n '/^```yaml/,/^```$/{/^```/!p}' "$srcdir/docs/proposals.md" > sort.yaml
    cp "$data/sorting.c" .
    cp "$data/median.c" in.c
    says "+ c2omp_kernel_sort(v, (unsigned long)n);" --rules sort.yaml --accept=insertion-sort
    builds_alike 1 gcc -fopenmp
}
check "the example in the manual" manuals_example

# A rule may name the program's variables outright.
losses() {
    rule 'for (...) { ... }' 'tally(&sum, bins, last)'
    echo 'void tally(int *sum, int *bins, int last) { *sum = *bins = last; }' > k.c
    cat > in.c <<'END'
int sum, bins[9], last, state;
static int draw(void) { return ++state % 9; }
void run(void) { for (int i = 0; i < 99; i++) { last = draw(); bins[last]++; sum += last; } }
END
    succeeds --rules rule.yaml --report=report.json in.c
    holds '.matches[0].reason | [scan("(?:changes|calls) .(\\w+)")[]] == ["last", "draw"]'
}
check "a proposal names just what the call would lose" losses

surroundings() {
    three_calls
    printf '#pragma pack(1)\ntypedef int bool;\n#define x 0\n' >> in.c
    cat > k.c <<'END'
#include <stdbool.h>
extern int kernel_runs;
struct padded { bool flag; short half; }; /* see //here */
int fast(int x) { kernel_runs += *"//" == '/'; return x * (int)sizeof(struct padded) / 2; }
END
    succeeds --rules rule.yaml --accept=r -std=c89 in.c
    builds_alike 3 gcc -std=c89
}
check "the program's pragmas, types and macros do not reach the kernel" surroundings

line_ends() {
    three_calls
    printf '\357\273\277extern int kernel_runs;\r\nint fast(int x)\r\n{ kernel_runs++; return x + x; } // end' > k.c
    succeeds --rules rule.yaml --accept=r in.c
    ! grep -q $'\r' out || die "the kernel's line ends were kept"
    printf '%s // end' "$(sed 's/$/\r/' in.c | head -c -2)" > crlf.c
    mv crlf.c in.c
    succeeds --rules rule.yaml --accept=r in.c
    ! grep -qv $'\r$' out || die "a line lacks its CR"
    builds_alike 3 gcc
}
check "line ends" line_ends

several_files() {
    three_calls
    printf 'int slow(int x) { return x * 2; }\nint far(int x) { return slow(x); }\n' > other.c
    cat >> in.c <<'END'
int far(int x);
void fill(int *a) { for (int i = 0; i < 99; i++) a[i] = far(i); }
END
    succeeds --rules rule.yaml --min-work=0 --report=report.json --out-dir mirror in.c other.c
    holds '.loops[0].action == "threads"'
    succeeds --rules rule.yaml --min-work=0 --report=report.json --out-dir mirror in.c other.c \
        --accept=r
    holds '.loops[0] | .action == "none" and (.reason | contains("reaches the kernel"))'
    cp mirror/in.c out
    echo 'int far(int x) { return x; }' >> in.c
    builds_alike 3 gcc mirror/other.c
}
check "a kernel in two files of one program" several_files

bad_kernels() {
    three_calls
    fails 2 "would overwrite an input" --rules rule.yaml in.c -o k.c
    rule 'slow($X)' 'fast($X)' absent.c
    fails 1 "rule.yaml:2:5: error: rule 'r': there is no file 'absent.c'" --rules rule.yaml in.c
    rule 'slow($X)' 'fasr($X)'
    fails 1 "rule.yaml:7:32: error: rule 'r': 'k.c' defines no function 'fasr'; did you mean 'fast'?" \
        --rules rule.yaml in.c
    rule 'slow($X)' 'fast($X)'
    printf 'int fast(int x)\n{\n    return x +;\n}\n' > k.c
    fails 1 "k.c:3:15: error" --rules rule.yaml in.c
    echo 'int fast(int x) { return helper(x); }' > k.c
    fails 1 "k.c:1:26: error: 'helper' is not declared" --rules rule.yaml in.c
    echo 'int fast(int x, ...) { return x; }' > k.c
    fails 1 "a fixed number of parameters" --rules rule.yaml in.c
    : > k.h
    printf '#include "k.h"\nint fast(int x) { return x; }\n' > k.c
    fails 1 "k.c:1:1: error: a kernel is copied alone" --rules rule.yaml in.c
}
check "bad kernel files" bad_kernels

# sum_rule LOOP [CALL] [MORE] - A rule for the sums of in.c.
sum_rule() {
    rule "$1" "${2:-\$S += total(\$N, \$X)}" "k.c${3:+, $3}"
    echo 'HOLE_REAL total(long n, const HOLE_REAL *x) { return n ? *x + total(n - 1, x + 1) : 0; }' > k.c
    echo 'double f(int n, double *x) { double s = 0; for (int i = 0; i < n; i++) s += x[i]; return s; }' > in.c
}

loose_by_accident() {
    local loop='for ($I = 0; $I < $N; $I++)' pattern why
    while IFS='|' read -r pattern why; do
        sum_rule "$pattern"
        says "rule.yaml:2:5: remark: rule 'r' is not strict, so it matches only text: $why" --rules rule.yaml
    done <<END
for (i = 0; i < \$N; i++) \$S += \$X[i];|each loop must start by setting a metavariable
for (\$I = \$N; \$I > 0; \$I--) \$S += \$X[\$I];|each loop must count up by 1
for (\$I = 0; \$I < \$N - 1; \$I++) \$S += \$X[\$I];|a bound must be a metavariable or a whole number
$loop for (\$J = 0; \$J < \$I; \$J++) \$S += \$X[\$J];|a bound may not be an index
$loop { \$T = \$X[\$I]; \$S += \$T; }|its loops must hold just one assignment
$loop \$S += scale * \$X[\$I];|'scale' is a name, not a metavariable
END
    "$C2OMP" match --explain --rules rule.yaml in.c 2> err
    contains err "rule 'r' is not strict"
    sum_rule "$loop { ... \$S += \$X[\$I]; }" "" "propose: true"
    says "proposes a change" --rules rule.yaml
    ! grep -q "is not strict" err || die "a rule that asks to propose is loose on purpose"
}
check "a rule is told why it is not strict" loose_by_accident

strict_mistakes() {
    local sum='for ($I = 0; $I < $N; $I++) $S += $X[$I];'
    sum_rule "$sum" "" "types: [double, flaot]"
    fails 1 "has an error with 'flaot' of 'types'" --rules rule.yaml in.c
    sum_rule "$sum" "" "types: [float]"
    sed -i s/HOLE_REAL/double/g k.c
    says "warning: rule 'r': 'types' has no effect" --rules rule.yaml
    sum_rule "$sum" "" "requires: [type: [\$X, dobule]]"
    says "it is double, and this file has no type 'dobule'" --rules rule.yaml
    sum_rule "$sum" "" "requires: [holds: \$N > 9]"
    says "checked at run time: n >= 1, and 'holds: \$N > 9'" --rules rule.yaml
    sum_rule "${sum/0/1}"
    fails 1 "so write start(\$X)" --rules rule.yaml in.c
    sum_rule "$sum"
    echo '    fix: $S = 0;' >> rule.yaml
    fails 1 "cannot have both a 'fix' and a strict pattern" --rules rule.yaml in.c
    sum_rule "${sum/+=/+= \$A *}"
    sed -i 's/x\[i\]/(i + 1.0) * &/' in.c
    says "\$A would be 'i + 1.0', which is not loop-invariant" --rules rule.yaml
}
check "mistakes in strict rules" strict_mistakes

requirements_in_a_search() {
    sum_rule 'for (...) $S += $X[$I];' '$S += total(9, $X)' 'propose: true, requires: [type: [$X, float]]'
    echo 'void g(int n, float *x, float s) { for (int i = 0; i < n; i++) s += x[i]; }' >> in.c
    "$C2OMP" match --json --explain --rules rule.yaml in.c > report.json 2> err
    holds '[.results[].start.line] == [2]'
    contains err "in.c:1:44: remark: has the shape of rule 'r', but is no match: 'type: [\$X, float]' fails"
}
check "'c2omp match' heeds the requirements of a loose rule" requirements_in_a_search

# refuses TEXT KERNEL ARGUMENT... - Even if accepted.
refuses() {
    printf '%b\n' "$2" > k.c
    says "$1" --rules rule.yaml --accept=r "${@:3}"
    cmp in.c out || die "the file was changed"
}

unfit_kernels() {
    three_calls
    refuses "has 1 argument and 'fast' takes 2" 'int fast(int x, int y) { return x + y; }'
    refuses "where pointer to int is wanted" 'int fast(int *x) { return *x; }'
    refuses "it is not C89" 'int fast(int x) { for (int i = 0;;) return x + i; }' -std=gnu89
    refuses "it is not C89" 'int fast(int x) { x++; int y = x; return y; }' -std=gnu89
    refuses "it is not C89" 'int fast(int x) { return x; } // the same' -std=c89
    refuses "'M_PI' is undeclared" '#include <math.h>\nint fast(int x) { return M_PI * x; }' -std=c11
    refuses "must be static" '#define API extern\nAPI int fast(int x) { return x; }'
    echo 'static double abs;' >> in.c
    refuses "it uses 'abs', and the program has another" \
        '#include <stdlib.h>\nint fast(int x) { return abs(x); }'
    rule 'slow($X)' 'fast($X + absent)'
    refuses "'absent', which is not declared there" 'int fast(int x) { return x; }'
}
check "kernels that do not fit" unfit_kernels

# The built-in kernel, as if a user had written it.
own_gemm() {
    sed 's/id: gemm/id: mine/' "$srcdir/patterns/gemm.yaml" > mine.yaml
    cp "$srcdir/examples/markov.c" in.c
    cp in.c gemm.c # a program, and no kernel
    says "kernel of rule 'mine'" --rules mine.yaml --kernels=mine
    ! grep -q c2omp_kernel_ out || die "the built-in file was not used"
    cp "$srcdir/kernels/gemm.c" .
    says "kernel of rule 'mine'" --rules mine.yaml --kernels=mine
    contains out c2omp_kernel_c2omp_gemm_double
    gcc -fopenmp -Wall -Wextra -Werror -fsyntax-only -x c out || die "it does not compile"
}
check "a file beside the rule comes before a built-in one" own_gemm

finish
