#!/bin/bash
# cc.sh - `c2omp cc`: a build through it is the build without it, but for the threads.
. "$(dirname "$0")/harness/common.sh"

have gcc || { lacking gcc; finish; }
unset C2OMP_FLAGS MAKEFLAGS
export C2OMP_CC=gcc TMPDIR=$scratch/tmp
mkdir "$TMPDIR"

cc() {
    "$C2OMP" cc --min-work=0 "$@"
}

# write_loop FILE FUNCTION [LINE]... - The lines, then a function with a parallel loop.
write_loop() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:3}" "void $2(int n, double *a);" "void $2(int n, double *a)" '{' \
        '    int i;' '    for (i = 0; i < n; i++)' '        a[i] = a[i] * 2 + i;' '}' > "$1"
}

write_main() {
    echo 'void f(int, double *); double a[9]; int main(void) { f(9, a); return a[8] != 8; }' > main.c
}

is_threaded() {
    grep -aqE 'GOMP_parallel|__kmpc_fork_call' "$1"
}

threaded() {
    is_threaded "$1" || die "$1 has no threads"
}

serial() {
    [ -s "$1" ] && ! is_threaded "$1" || die "$1 is missing or has threads"
}

quietly() {
    "$@" 2> err || die "failed: $* $(cat err)"
    [ ! -s err ] || die "said: $(cat err)"
}

# as_it_is REASON ARGUMENT... - Compiles a.c, which must get the warning and no threads.
as_it_is() {
    rm -f a.o
    cc -c a.c "${@:2}" 2> err || die "failed with ${*:2}: $(cat err)"
    grep -q "^c2omp: warning: 'a.c' is compiled as it is: .*$1" err || die "${*:2}: $(cat err)"
    serial a.o
}

# script FILE LINE...
script() {
    printf '%s\n' '#!/bin/bash' "${@:2}" > "$1"
    chmod +x "$1"
}

builds_with_make() {
    write_loop a.c f && write_loop b.c g && write_main
    printf 'prog: a.o b.o main.o\n\t$(CC) -o $@ a.o b.o main.o\n' > Makefile
    quietly make -s -j3 CC="$C2OMP cc --min-work=0 --log=log"
    threaded a.o && threaded b.o && ./prog || die "wrong result"
    printf 'translated\ta.c\t\ntranslated\tb.c\t\nunchanged\tmain.c\t\n' | diff - <(sort log)
}

takes_every_form() {
    write_loop src/a.c f && write_loop 'a b/b".c' g && write_main && cp src/a.c text
    quietly cc -c src/a.c 'a b/b".c' && threaded a.o && threaded 'b".o'
    quietly cc -S src/a.c && threaded a.s && quietly cc -Werror -c a.s
    quietly cc -x c -c text -otext.o && threaded text.o
    cc -x c -S -o - - < text > piped.s && threaded piped.s
    [ "$(grep -c '^f:' piped.s)" = 1 ] || die "standard output has both versions"
    printf '%s\n' "-c @inner -o 'x y.o'" > outer && printf '%s\n' 'a\ b/b\".c' > inner
    quietly cc @outer && threaded 'x y.o'
    quietly cc -fno-openmp -c src/a.c && serial a.o
}

# Only what is linked at once may lean on another source.
sees_whole_programs() {
    echo 'double twice(double x) { return 2 * x; }' > twice.c
    echo 'double twice(double), a[9];
          int main(void) { for (int i = 0; i < 9; i++) a[i] = twice(i); return a[8] != 16; }' > a.c
    quietly cc a.c twice.c && threaded a.out && ./a.out || die "wrong result"
    quietly cc -c a.c twice.c && serial a.o
}

passes_questions_on() {
    write_loop a.c f '#include "a.h"' && : > a.h
    local question
    for question in --version -dumpmachine -print-prog-name=ld '--help -O2' '-MM a.c' '-E a.c'; do
        diff <(cc $question 2>&1) <(gcc $question 2>&1) || die "$question"
    done
    echo _OPENMP | cc -E -P - | grep -q '^20' || die "-E does not see what a compilation sees"
    "$C2OMP" cc --help | grep -q C2OMP_FLAGS || die "no help"
    cp a.c conftest.c && quietly cc -funsigned-char -c conftest.c
    quietly cc -ffreestanding -c a.c -o /dev/null
    ! cc -c a.c -o 2> /dev/null
}

keeps_diagnostics() {
    write_loop src/a.c f '#include "a.h"'
    echo 'int late(void) { int unused; return 0; }' | tee src/a.h | sed s/late/later/ >> src/a.c
    local flags
    for flags in -Wall '-Wall -Werror'; do
        $C2OMP_CC $flags -c src/a.c 2> wanted
        echo "status $?" >> wanted
        cc $flags -c src/a.c 2> got
        echo "status $?" >> got
        diff wanted got || die "with $flags"
    done
    echo 'int oops = ;' > bad.c
    diff <(cc -c bad.c 2>&1) <($C2OMP_CC -c bad.c 2>&1)
}

survives_werror() {
    write_loop a.c f
    quietly cc -c a.c -std=c89 -pedantic-errors -Wall -Wextra -Wconversion -Wundef -Wshadow \
        -Wunused-macros -Wlong-long -Wframe-larger-than=200 -Werror
    threaded a.o
}

keeps_names_and_lines() {
    write_loop src/a.c f '#include <stdio.h>' '#include "a.h"'
    echo 'static const char *header = __FILE__;' > src/a.h
    echo 'int main(void) { return !printf("%s %s %s %d %d\n", header, __FILE__, __BASE_FILE__,
              __LINE__, __builtin_LINE()); }' >> src/a.c
    local words
    for words in src/a.c "$PWD/src/a.c -ffile-prefix-map=$PWD=/x" 'src/a.c -fmacro-prefix-map=src=y'; do
        $C2OMP_CC -g $words -o plain && quietly cc -g $words -o ours && threaded ours
        diff <(./plain) <(./ours) || die "with $words"
        ! grep -aqF "$TMPDIR" ours || die "a temporary name is left with $words"
    done
    cd src && $C2OMP_CC a.c -o plain && quietly cc -g a.c -o ours && diff <(./plain) <(./ours)
}

gives_debuggers_the_original() {
    write_loop src/a.c f && echo 'int after(void) { return 1; }' >> src/a.c
    quietly cc -g -c src/a.c && threaded a.o && cp a.o first.o
    local place
    place=$(addr2line -e a.o "$(nm a.o | sed -n 's/ T after//p')")
    [ "$place" = "$PWD/src/a.c:8" ] || die "after() is at $place"
    ! objdump -dl --disassemble=f a.o | grep -E 'a\.c:([89]|[0-9][0-9])' || die "f() has those lines"
    cc -g -c src/a.c && cmp a.o first.o
}

keeps_dependencies() {
    write_loop src/a.c f '#include "a.h"' && : > src/a.h
    local flags
    for flags in -MD '-MMD -MP -MT x -MF a.d' -Wp,-MMD,a.d; do
        $C2OMP_CC -c src/a.c $flags && mv a.d wanted
        quietly cc -c src/a.c $flags && threaded a.o && diff wanted a.d || die "with $flags"
    done
}

# inc/near.h must get inc2/x.h, though the source has an x.h beside it.
finds_the_same_headers() {
    mkdir -p top/src inc inc2 other
    write_loop top/src/a.c f '#include "x.h"' '#include "near.h"' '#define UP "../up.h"' \
        '#include UP' 'int sum[OWN + FAR + HIGH == 7 ? 1 : -1];'
    write_loop other/b.c g '#include "x.h"' 'int other[OWN == 8 ? 1 : -1];'
    echo '#define OWN 1' > top/src/x.h && echo '#define OWN 8' > other/x.h
    echo '#include "x.h"' > inc/near.h && echo '#define FAR 2' > inc2/x.h
    echo '#define HIGH 4' > top/up.h && echo '#error' > x.h
    quietly cc -Iinc -Iinc2 -c top/src/a.c other/b.c && threaded a.o && threaded b.o
}

# The loop is parallel only if STEP is 0, and only these flags say so.
sees_what_the_compiler_sees() {
    mkdir inc
    echo '#define STEP 0' > inc/step.h
    cat > a.c <<'END'
#if defined HEADER
#include "step.h"
#elif defined __OPTIMIZE__ || defined __STRICT_ANSI__
#define STEP 0
#elif !defined STEP
#define STEP a[i - 1] * a[i - 1]
#endif
void f(int n, double *a) { int i; for (i = 1; i < n; i++) a[i] += STEP; }
END
    quietly cc -c a.c && serial a.o
    local flags
    for flags in -O1 -ansi -Wp,-DSTEP=0 '-imacros inc/step.h' '--include=inc/step.h' \
        '-DHEADER -iquote inc' '-DHEADER -idirafter inc' '-DHEADER -Xpreprocessor -Iinc'; do
        quietly cc -c a.c $flags && is_threaded a.o || die "with $flags"
    done
    CPATH=inc quietly cc -DHEADER -c a.c && threaded a.o
}

# clang takes the first arm, and an older gcc the second.
guesses_no_feature() {
    printf '%s\n' '#ifdef __has_feature' '#if __has_feature(c_static_assert)' '#define HAS' \
        '#endif' '#endif' 'void f(int n, double *a) { for (int i = 1; i < n; i++) {' \
        '#ifdef HAS' 'a[i] = a[i - 1] * a[i - 1];' '#else' 'a[i] = 1;' \
        '#endif' '} }' > a.c
    "$C2OMP" --min-work=0 a.c | cmp - a.c && quietly cc -c a.c || die "the guess was trusted"
    if $C2OMP_CC -E a.c | grep -q 'i - 1'; then serial a.o; else threaded a.o; fi
}

reads_intrinsics() {
    write_loop a.c f '#ifdef __x86_64__' '#include <immintrin.h>' '#endif'
    quietly cc -c a.c && threaded a.o
}

# Under these flags, glibc's headers define memcpy() in line.
knows_a_fortified_library() {
    echo '#include <string.h>
          double a[99][9], b[99][9];
          void f(void) { for (int i = 0; i < 99; i++) memcpy(a[i], b[i], 9 * sizeof(double)); }' > a.c
    quietly cc -O1 -D_FORTIFY_SOURCE=2 -c a.c && threaded a.o
}

heeds_aliasing_and_wrapping() {
    echo 'void f(const int *n, float *a) { for (int i = 0; i <= *n; i += 2) a[i] = 1; }' > a.c
    local flags
    for flags in '' -fno-strict-aliasing -fwrapv; do
        "$C2OMP" --min-work=0 --explain $flags a.c 2> "wanted$flags" > /dev/null
        cc --explain $flags -c a.c 2>&1 | diff - "wanted$flags" || die "with $flags"
    done
    ! cmp -s wanted wanted-fno-strict-aliasing && ! cmp -s wanted wanted-fwrapv
}

compiles_as_it_is() {
    write_loop a.c f
    local flag other_char=-funsigned-char
    gcc -dM -E -x c /dev/null | grep -q CHAR_UNSIGNED && other_char=-fsigned-char
    for flag in $other_char -fshort-enums -fpack-struct -ffreestanding -ftrapv --short-enums; do
        as_it_is "$flag" "$flag"
    done
    script hiding "exec gcc $other_char \"\$@\""
    as_it_is __CHAR_UNSIGNED__ --cc=./hiding
    TMPDIR=missing as_it_is 'cannot make a folder'
    write_loop a.c f '#pragma c2omp independant'
    as_it_is 'a.c:1:'
}

# A pipe that nobody writes keeps the translator waiting.
survives_a_crash() {
    write_loop a.c f && mkfifo waiting
    "$C2OMP" cc --assertions=waiting -c a.c 2> err &
    timeout 60 bash -c "exec 3> waiting; kill -KILL \$(ps -o pid= --ppid $!)"
    wait $! && grep -q 'compiled as it is: the translator died' err && serial a.o
}

survives_a_bad_translation() {
    write_loop a.c f
    script picky '[[ $* != *prefix-map* ]] || { echo half; echo "x: error: no" >&2; rm a.o; exit 1; }' \
        'exec gcc "$@"'
    as_it_is 'fails on its translation: x: no' --cc=./picky
    cc --cc=./picky -S -o - a.c 2> /dev/null | cmp - <(gcc -S -o - a.c)
}

ends_as_the_compiler_does() {
    write_loop a.c f
    script failing '[[ $* = *a.c* ]] || exec gcc "$@"' 'eval "$END"'
    END='exit 42' cc --cc=./failing -c a.c
    [ $? = 42 ] || die "the status is lost"
    END='kill -USR1 $$' cc --cc=./failing -c a.c
    [ "$(kill -l $?)" = USR1 ] || die "the signal is lost"
    mkfifo started
    END='echo $$ > started; exec sleep 60' "$C2OMP" cc --min-work=0 --cc=./failing -c a.c &
    local compiler
    read -r -t 60 compiler <> started || die "the compiler is not started"
    kill -TERM $!
    wait $!
    [ "$(kill -l $?)" = TERM ] && ! kill -0 "$compiler" 2> /dev/null
}

never_calls_itself() {
    write_loop a.c f && mkdir bin real && ln -s "$(command -v gcc)" real/cc
    script bin/cc "exec '$C2OMP' cc --min-work=0 \"\$@\""
    PATH=$PWD/bin:$PWD/real:$PATH C2OMP_CC='' quietly bin/cc -c a.c && threaded a.o
    local compiler
    for compiler in "$C2OMP cc" bin/cc; do
        C2OMP_CC=$compiler cc -c a.c 2> err
        [ $? = 127 ] && grep -q 'leads back to c2omp' err || die "$compiler: $(cat err)"
    done
    cc --cc=no-such-compiler -c a.c 2>&1 | grep -q 'is not found'
}

takes_its_own_options() {
    write_loop a.c f && sed -i 's/i < n/i < 9/' a.c
    quietly "$C2OMP" cc -c a.c && serial a.o
    C2OMP_FLAGS="--min-work=0 --cc='env gcc -O1'" quietly "$C2OMP" cc -c a.c && threaded a.o
    printf 'f serial\nelsewhere pure\n' > side
    quietly cc --assertions=side -c a.c && serial a.o
    local bad
    for bad in --fp=wrong --kernels=wrong --ask; do
        cc $bad -c a.c 2> /dev/null
        [ $? = 2 ] || die "$bad is taken"
    done
    C2OMP_FLAGS=-O2 cc -c a.c 2>&1 | grep -q "C2OMP_FLAGS.*'-O2' is no option"
}

takes_openacc_over() {
    cat > a.c <<'END'
#include <openacc.h>
#ifdef _OPENACC
double a[9];
#endif
int main(void)
{
    int gangs = 2;
#pragma acc parallel loop num_gangs(gangs)
    for (int i = 0; i < 9; i++)
        a[i] = i;
    return a[8] != 8 || acc_get_num_devices(acc_device_host) != 1 || __LINE__ != 11;
}
END
    script strict '[[ $* != *-fopenacc* ]] &&' "exec $C2OMP_CC \"\$@\""
    quietly cc --cc=./strict -fopenacc -Wall -Werror -MD a.c && threaded a.out && ./a.out &&
        ! grep "$TMPDIR" a.d || die "in one step"
    quietly cc -fopenacc -c a.c && quietly cc -fopenacc a.o -o linked && ./linked
}

with_either_compiler=(takes_every_form keeps_diagnostics survives_werror keeps_names_and_lines
    keeps_dependencies finds_the_same_headers sees_what_the_compiler_sees knows_a_fortified_library
    guesses_no_feature takes_openacc_over)
with_gcc=(builds_with_make sees_whole_programs passes_questions_on heeds_aliasing_and_wrapping
    compiles_as_it_is survives_a_bad_translation ends_as_the_compiler_does never_calls_itself
    takes_its_own_options)
if have ps && have addr2line && have objdump; then
    with_gcc+=(survives_a_crash)
    with_either_compiler+=(gives_debuggers_the_original)
else
    lacking "ps and binutils"
fi

one_test() {
    check "$1 with $C2OMP_CC" "$1"
}

[ "${THOROUGH:-}" = only ] || in_parallel one_test "${with_either_compiler[@]}" "${with_gcc[@]}"
if [ -n "${THOROUGH:-}" ]; then
    C2OMP_CC=$(find_clang) || { lacking clang; finish; }
    in_parallel one_test "${with_either_compiler[@]}" reads_intrinsics
fi
check "no temporary file is left" rmdir "$TMPDIR"
finish
