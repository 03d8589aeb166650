#!/bin/bash
# openacc.sh - OpenACC on the host, where tests/cases cannot show it: results that differ from those
# of the serial program, messages, headers and reports.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# program DIRECTIVE [STATEMENT] - The directive is on line 8.
program() {
    cat << END
struct grid { int rows; double *cells; };
double weight(int k);
int step(int n, double *a, struct grid *g, double x)
{
    int i, j, fixed[4];
    double sum = 0;
    for (j = 0; j < 2; j++) {
#pragma acc $1
        ${2-for (i = 0; i < n; i++) a[i] = x;}
    }
    return sum + fixed[0];
}
END
}

# refuses DIRECTIVE MESSAGE [STATEMENT]
refuses() {
    program "$1" "${@:3}" > in.c
    fails 1 "$2" in.c
    grep -qE '^in.c:(8|9|10):[0-9]+: error: ' err || die "not located: $(cat err)"
}

malformed() {
    refuses "" "expected a directive after 'acc'"
    refuses "paralel loop" "unknown OpenACC directive 'paralel'; did you mean 'parallel'?"
    refuses "enter dta copyin(n)" "did you mean 'enter data'?"
    refuses "parallel loop copyn(a[0:n])" "unknown OpenACC clause 'copyn'; did you mean 'copy"
    refuses "kernels private(i)" "clause 'private' is not allowed on 'kernels'"
    refuses "parallel loop copy(a[0:n]" "clause 'copy': expected ')' at the end"
    refuses "parallel loop copy(a[0:n)" "clause 'copy': expected ']' before ')'"
    refuses "parallel loop copy" "clause 'copy': expected '(' at the end"
    refuses "parallel loop copy()" "clause 'copy': expected a name before ')'"
    refuses "parallel loop seq(1)" "clause 'seq': expected the end of the line before '('"
    refuses "parallel loop num_gangs()" "clause 'num_gangs': expected an expression"
    refuses "parallel loop num_gangs(n +)" "clause 'num_gangs': 'n +' is not an expression"
    refuses "parallel loop reduction(sum)" "clause 'reduction': 'sum' is none of the operators"
    refuses "parallel loop copy(always: n)" "clause 'copy': the modifier 'always' is not supported"
    refuses "parallel if($(printf '(%.0s' {1..11000}))" "clause 'if': its brackets are nested too"
}

meaningless() {
    refuses "parallel loop copy(b[0:n])" "clause 'copy': 'b' is not declared"
    refuses "parallel loop copy(a[0:m])" "clause 'copy': 'm' is not declared"
    refuses "parallel loop copy(a[0:g->row])" "clause 'copy': "
    refuses "parallel loop copy(weight)" "'weight' is not a variable"
    refuses "parallel loop copy(a[2:])" "the section of 'a' needs a length"
    refuses "parallel loop copy(a[0:-1])" "the section of 'a' has a negative length"
    refuses "parallel loop copy(a[0:x])" "'x' is not an integer"
    refuses "parallel loop copy(n[0:1])" "'n' is neither an array nor a pointer"
    refuses "parallel loop copy(g.cells[0:n])" "'g' has no member '.cells'"
    refuses "parallel loop if(*g)" "clause 'if': '*g' is not a condition"
    refuses "parallel loop deviceptr(fixed)" "clause 'deviceptr': 'fixed' is not a pointer"
    refuses "parallel loop reduction(&:sum)" "'&' does not apply to the type of 'sum'"
    refuses "parallel loop collapse(n)" "clause 'collapse': 'n' is not a constant"
    refuses "parallel loop tile(0)" "clause 'tile': '0' is not positive"
    refuses "parallel loop seq gang" "clause 'gang': it cannot go with 'seq'"
    refuses "parallel loop if(n) if(n)" "clause 'if': it is given twice"
    refuses "parallel loop num_gangs(1, 2)" "clause 'num_gangs': it has too many operands"
    refuses "parallel loop default(shared)" "clause 'default': it takes 'none' or 'present'"
    refuses "parallel loop dtype(*) copy(n)" "clause 'copy': it cannot follow 'device_type'"
    refuses "update async" "directive 'update': it needs a clause that names data"
    refuses "set" "directive 'set': it needs 'default_async'"
    refuses "routine(n) seq" "'n' is not a declared function"
    refuses "routine(weight) vector(4)" "clause 'vector': it takes no operand on 'routine'"
}

misplaced() {
    local inner=$'\n#pragma acc '
    refuses "parallel loop" "a 'for' loop must follow it" "while (n--) a[n] = x;"
    refuses "data copy(n)" "directive 'data': a statement must follow it" ""
    refuses "parallel loop collapse(2)" "clause 'collapse': it needs 2 'for' loops"
    refuses "parallel loop default(none) copy(a[0:n], n)" "no clause names 'x'"
    refuses "routine seq" "it must name a function, or stand before one"
    refuses "data copy(n)" "no jump may leave its statement" "if (n) break;"
    refuses "kernels" "no jump may leave its statement" "{ if (n) return 1; }"
    refuses "atomic" "its statement has none of the forms of 'update'" "sum = x;"
    refuses "atomic capture" "none of the forms of 'capture'" "{ x = sum; a[0]++; }"
    refuses "parallel" "directive 'update': it cannot stand inside" "{${inner}update self(n)"$'\n}'
    refuses "loop" "it cannot stand between 'loop' and" "${inner}parallel"$'\nfor (;;);'
    refuses "parallel loop vector" "clause 'gang': it cannot stand inside a 'vector' loop" \
        "for (i = 0; i < n; i++)${inner}loop gang"$'\nfor (j = 0; j < n; j++);'
    refuses "wait" "it cannot be the whole body of a statement" "if (n)${inner}wait"$'\nn++;'
    refuses "wait" "must stand before a statement or a declaration" "n = 1 +${inner}wait"$'\n2;'
}

unsupported() {
    refuses "routine(weight) seq bind(step)" "clause 'bind': it is not supported"
    refuses "parallel loop gang(dim:2)" "clause 'gang': the modifier 'dim' is not supported"
    refuses "parallel loop private(g->cells[0:n])" "a copy of 'g->cells[0:n]' is not supported"
    program "parallel private(fixed)" "fixed[0] = sizeof fixed;" | sed 's/\[4]/[1 << 22]/' > in.c
    fails 1 "a private copy of 'fixed' would not fit on the stack" in.c
    mkdir system
    printf 'int f(void);\n#pragma acc routine(f) seq\n' > system/f.h
    echo '#include <f.h>' > in.c
    fails 1 "cannot be translated in a system header" -isystem system in.c
}

# warns DIRECTIVE STATEMENT MESSAGE - Just once; with an empty message, not at all.
warns() {
    program "$1" "$2" > in.c
    "$C2OMP" in.c > out.c 2> err || die "$(cat err)"
    [ "$(grep -c warning: err)" = $((${#3} > 0)) ] || die "for '$1': $(cat err)"
    [ -z "$3" ] || contains err "$3"
}

warnings() {
    local each="for (i = 1; i < n; i++)"
    warns "parallel loop" "$each a[i] = a[i - 1];" "in.c:9:9: warning: OpenACC says that this loop"
    warns "kernels loop independent" "$each a[0] = a[i];" "is independent, but it is not"
    warns "parallel loop copy(x)" "$each { a[i] = x; x = a[i + n]; }" "to the next in 'x'"
    warns "parallel loop" "$each sum += a[i];" "'reduction(+:sum)' is taken to be meant here"
    warns "parallel loop" "$each"$'\n#pragma acc atomic\nsum++;' "'copy(sum)' is taken to be meant"
    warns "serial loop" "$each sum += a[i];" "'sum' is firstprivate in this OpenACC construct"
    warns "parallel loop firstprivate(sum)" "$each if (x) sum += a[i];" ""
    warns "parallel loop" "$each for (int k = 0; k < n; k++) a[i * n + k] = a[i * n - n + k];" \
        "is independent, but it is not"
    warns "wait" $'\n#ifdef GPU\n#pragma acc wait\n#endif' "in.c:11:1: warning: this OpenACC"
    warns "wait" $'\n#include "missing.h"' "in.c:10:10: warning: cannot find 'missing.h'"
    warns "kernels loop" "$each a[i] = a[i - 1];" ""
    warns "parallel" "for (int k = j + 1; k < n; k++)"$'\n#pragma acc loop\n'"$each a[k * n + i] -= a[j * n + i];" ""
    warns "parallel loop" "$each if (weight(i)) a[i] = a[i - 1];" ""
    warns "parallel loop reduction(+:sum)" "$each sum += a[i];" ""
    warns "parallel loop private(fixed)" "$each { fixed[0] = i; a[i] = fixed[0]; }" ""
}

# runs FILE [OPTION...] - Its translation builds with -fopenmp alone, and exits with 0.
runs() {
    "$C2OMP" --min-work=0 "$@" -o out.c || die "c2omp failed"
    "$C2OMP" --min-work=0 "${@:2}" out.c | cmp - out.c || die "a second translation differs"
    runs_outputs || return 0
    gcc -O2 -Wall -Wextra -Werror -fopenmp out.c -o out || die "it does not build"
    OMP_NUM_THREADS=4 ./out > printed || die "it fails"
}

unset_reduction() {
    cat > in.c << 'END'
int main(void)
{
    int sum, product;
#pragma acc parallel loop reduction(+:sum) reduction(*:product)
    for (int i = 1; i < 5; i++)
        sum += i, product *= i;
    return sum != 10 || product != 24;
}
END
    runs in.c 2> err
    contains err "'sum' has no value before this reduction, so it starts from 0"
}

headers_are_pasted() {
    mkdir lib
    printf '#pragma once\n#include "deep.h"\n#include "plain.h"\n' > lib/top.h
    printf '#define PLAIN 2\n' > lib/plain.h
    cat > lib/deep.h << 'END'
#ifndef DEEP_H
#define DEEP_H
#ifdef _OPENACC
#include <openacc.h>
#endif
#pragma acc routine seq
static int line(void) { return __LINE__; }
#endif
END
    cat > in.c << 'END'
#include "lib/top.h"
#include "lib/top.h"
#include "lib/deep.h"
int main(void)
{
#pragma acc set default_async(PLAIN) if(line() == 7)
    return acc_get_default_async() != 2 || _OPENACC != 201811 || __LINE__ != 7;
}
END
    runs in.c
    contains out.c '#include "lib/plain.h"'
    "$C2OMP" --diff in.c > in.patch && cp in.c patched.c && patch -s patched.c in.patch
    "$C2OMP" in.c | cmp - patched.c || die "the patch gives another file"
    sed -i 's/routine seq/routine sek/' lib/deep.h
    fails 1 "lib/deep.h:6:21: error: unknown OpenACC clause 'sek'" in.c
}

macro_is_for_openacc_programs() {
    printf '#ifdef _OPENACC\nint is_openacc;\n#endif\n' > tests.c
    program "parallel loop" > directs.c
    "$C2OMP" tests.c | cmp - tests.c || die "a file with no directive has changed"
    "$C2OMP" -fopenacc tests.c > forced.c && contains forced.c "#define _OPENACC 201811"
    "$C2OMP" --out-dir both tests.c directs.c && contains both/tests.c "#define _OPENACC 201811"
    printf '#ifndef _OPENACC\n#error no OpenACC\n#endif\n' > insists.c
    fails 1 "#error no OpenACC" insists.c
    cat insists.c directs.c | "$C2OMP" > out.c || die "a file may insist on the macro"
    "$C2OMP" -U_OPENACC --out-dir plain tests.c directs.c && cmp tests.c plain/tests.c
}

report_speaks_of_the_original() {
    sed '1i #include <openacc.h>' "$srcdir/tests/cases/openacc/meetings.c" |
        sed 's/long total = 0;/long total = acc_get_num_devices(acc_device_none);/' > in.c
    "$C2OMP" --min-work=0 --report=report.json in.c > out.c || die "c2omp failed"
    diff <(grep -n 'for (' in.c | cut -d: -f1) <(jq '.loops[].line' report.json) || die "other lines"
    "$C2OMP" --explain "$srcdir/tests/cases/openacc/untrusted.c" 2> said > out.c
    contains said "is not enough, since each gang has its own 'ring'"
}

gangs_are_nodes() {
    cat > in.c << 'END'
#include <omp.h>
#include <stdio.h>
static int gangs[4][4], workers[4][4];
int main(void)
{
#pragma acc parallel loop gang
    for (int i = 0; i < 4; i++)
#pragma acc loop worker
        for (int j = 0; j < 4; j++) {
            gangs[i][j] = omp_get_team_size(1);
            workers[i][j] = omp_get_team_size(2);
        }
    printf("%d of %d\n", gangs[3][3], workers[3][3]);
    return 0;
}
END
    fails 2 "--acc-gangs takes cores or numa" --acc-gangs=nodes in.c
    C2OMP_NUMA_NODES=1 runs in.c --acc-gangs=numa
    runs_outputs || return 0
    contains printed "4 of 1"
    [ "$(C2OMP_NUMA_NODES=2 OMP_NUM_THREADS=6 ./out)" = "2 of 3" ] || die "wanted two teams of three"
    OMP_NUM_THREADS=4 ./out | grep -qE '^[1-4] of [1-4]$' || die "the nodes were not counted"
}

check "malformed directives" malformed
check "operands that make no sense" meaningless
check "misplaced directives" misplaced
check "unsupported directives" unsupported
check "warnings" warnings
check "_OPENACC" macro_is_for_openacc_programs
if have gcc && have jq && have patch; then
    for file in "$srcdir"/tests/openacc/host/*.c; do
        check "${file##*/}" runs "$file"
    done
    check "a reduction of a variable with no value" unset_reduction
    check "headers" headers_are_pasted
    check "reports" report_speaks_of_the_original
    check "--acc-gangs=numa" gangs_are_nodes
else
    lacking "gcc, jq and patch"
fi
finish
