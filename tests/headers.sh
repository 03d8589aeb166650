#!/bin/bash
# headers.sh - Which files the preprocessor reads, and what it learns from those it does not.
. "$(dirname "$0")/harness/common.sh"

# write FILE LINE...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" > "$1"
}

# gives WORDS OPTION... - What -E prints, blanks aside.
gives() {
    local got
    got=$("$C2OMP" -E "${@:2}" | tr -d ' \n')
    [ "$got" = "${1// /}" ] || die "expected '$1', got '$got'"
}

# dump_has PATTERN OPTION...
dump_has() {
    "$C2OMP" --dump=tokens "${@:2}" > dump || die "refused"
    grep -q "$1" dump || die "'$1' is not in: $(cat dump)"
}

search_order() {
    local folder
    for folder in src quote angle system; do
        write $folder/a.h $folder '#if __has_include_next(<a.h>)' '#include_next <a.h>' '#endif'
    done
    write src/main.c '#include "a.h"' + '#include <a.h>'
    gives 'src quote angle system + angle system' -isystem system -Iangle -iquote quote src/main.c
}

standard_input() {
    write a.h '#include "sub/b.h"'
    write sub/b.h '#include "c.h"'
    write sub/c.h '__FILE__ __INCLUDE_LEVEL__'
    gives '"sub/c.h" 3' <<< '#include "a.h"'
}

read_once() {
    write once.h '#pragma once' once
    write guarded.h '#ifndef G' '#define G' guarded '#endif'
    ln -s once.h link.h
    write main.c '#include "'{once,link,./once,guarded,guarded}'.h"' '#undef G' '#include "guarded.h"'
    gives 'once guarded guarded' main.c
}

computed_and_forced() {
    write dir/a.h a
    write first.h '#define NAME(x) <dir/x.h>'
    write main.c '#include NAME(a)'
    gives a -I. -include first.h main.c
    ! "$C2OMP" -E -include absent.h main.c || die "a missing -include file passed"
}

missing_header_warns() {
    write main.c '#include "absent.h"' x
    gives x main.c 2> said
    grep -q "^main.c:1:10: warning: cannot find 'absent.h'" said || die "$(cat said)"
}

unparsed_loops_stay() {
    write main.c '#include "absent.h"' 'void f(vector int *a) { for (;;) a++; }'
    "$C2OMP" --explain main.c > out.c 2> said || die "$(cat said)"
    cmp main.c out.c && grep -q 'left serial: its function cannot be read' said
}

groups_end_in_their_file() {
    write a.h '#endif'
    write main.c '#if 1' '#include "a.h"' '#endif'
    "$C2OMP" -E main.c 2>&1 | grep -q '^a.h:1:1: error: #endif without #if'
}

embedding() {
    printf 'AB\377' > data
    : > empty
    write main.c '#embed "data"' + '#embed "data" limit(1 + 1) prefix(p,) suffix(,s)' + \
        '#embed "empty" prefix(p) if_empty(e)' \
        '__has_embed("data") __has_embed("empty") __has_embed("data" other(1))'
    gives '65,66,255 + p,65,66,s + e 1 2 0' main.c
}

guards_are_fixed_but_defaults_vary() {
    write guarded.h '#ifndef G' '#define G 1' '#define A 2' '#endif'
    write default.h '#ifndef B' '#define B 1' '#endif'
    write main.c '#include "guarded.h"' '#include "default.h"' 'int a = A, b = B;'
    dump_has 'constant A' main.c
    dump_has 'overridable B' main.c
}

skipped_header_influences() {
    write debug.h '#include "trace.h"' '#include "binary.h"'
    write trace.h '#include "debug.h"' '#define step() (count++)'
    printf '\177ELF' > binary.h
    write main.c '#ifdef DEBUG' '#include "debug.h"' '#endif' 'int step();'
    dump_has 'varies with 1: step' main.c
}

chosen_header_varies() {
    write small.h '#define N 1'
    write main.c '#ifndef SIZES' '#define SIZES "small.h"' '#endif' '#include SIZES' 'int n = N;'
    dump_has 'overridable N' main.c
}

# The stand-ins must work under the real libc, and mean what the compiler's own headers mean.
stand_ins() {
    write main.c '#include <'{stdio,stdlib,wchar,stddef,stdarg,stdbool,float,limits,stdalign,stdnoreturn,iso646,stdatomic,omp}'.h>' \
        'int main(void) { atomic_int n = 1; atomic_fetch_add(&n, true);' \
        'printf("%d %d %lu %u %a %d %zu %d\n", atomic_load(&n), CHAR_MIN, ULONG_MAX, UINT_MAX,' \
        '    DBL_EPSILON, FLT_MAX_EXP bitor 1, alignof(max_align_t), omp_in_parallel()); }'
    "$C2OMP" -isystem "$srcdir/lexer/include" --pretty main.c > /dev/null || die "refused"
    "$C2OMP" -isystem "$srcdir/lexer/include" -E main.c > ours.c
    gcc -fopenmp ours.c -o ours && gcc -fopenmp main.c -o theirs || exit
    [ "$(./ours)" = "$(./theirs)" ] || die "$(./ours) differs from $(./theirs)"
}

for test in search_order standard_input read_once computed_and_forced missing_header_warns \
    unparsed_loops_stay groups_end_in_their_file embedding guards_are_fixed_but_defaults_vary \
    skipped_header_influences chosen_header_varies; do
    check "$test" "$test"
done
if have gcc; then
    check stand_ins stand_ins
else
    lacking gcc
fi
finish
