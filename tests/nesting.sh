#!/bin/bash
# nesting.sh - Code nested beyond the limit gets a message; long code that is not deep passes.
. "$(dirname "$0")/harness/common.sh"

# Only a hang takes this long, even under a sanitizer.
patience=120

# repeat COUNT FORMAT - Prints FORMAT for each number from 1; each %d is that number.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i }'
}

# program COUNT START OPENING MIDDLE CLOSING END - The opening and closing are repeated.
program() {
    echo "$2" && repeat "$1" "$3" && echo "$4" && repeat "$1" "$5" && echo "$6"
}

refused() {
    program 30000 "$@" > in.c
    timeout $patience "$C2OMP" in.c > out 2> said
    [ $? = 1 ] || die "the exit status is not 1: $(head -c 500 said)"
    grep -q "error: .*nested too deeply" said || die "the wrong message: $(head -c 500 said)"
}

accepted() {
    program "$@" > in.c
    timeout $patience "$C2OMP" in.c > out || die "refused"
    cmp in.c out || die "changed"
    timeout $patience "$C2OMP" --pretty in.c > out || die "not printed"
}

# deep START OPENING MIDDLE CLOSING END
deep() {
    accepted 2000 "$@" && refused "$@"
}

check "parentheses" deep 'int x =' '(' 1 ')' ';'
check "a long sum" deep 'int x =' '1 + ' 1 '' ';'
check "unary operators" deep 'int x =' '!' 1 '' ';'
check "blocks" deep 'void f(void)' '{' '' '}' ''
check "else if" deep 'void f(int x) {' 'if (x == %d); else\n' ';' '' '}'
check "pragmas before a statement" deep 'void f(void) { if (1)' '\n#pragma x\n' ';' '' '}'
check "initializers" deep 'int x =' '{' 1 '}' ';'
check "pointers" deep 'int' '*' p '' ';'
check "dimensions" deep 'int a' '[1]' '' '' ';'
check "anonymous structs" deep 'struct s {' 'struct { int m%d;' '' '};' '};'
check "a chain of typedefs" deep 'typedef int' ' *T%d; typedef T%d' 'last' '' ';'

check "many statements" accepted 100000 'void f(int x) {' 'x++;\n' '' '' '}'
check "many cases" accepted 50000 'void f(int x) { switch (x) {' 'case %d:\n' ';' '' '} }'
check "many initializers" accepted 200000 'int a[] = {' '%d,\n' '' '' '};'
check "many members" accepted 50000 'struct {' 'int m%d;\n' '} s; void f(void) {' 's.m%d++;\n' '}'
check "many declarators" accepted 50000 'int ' 'v%d,\n' last '' ';'
check "attributes in attributes" accepted 1000 'int x' ' [[gnu::aligned(sizeof(int' '' '))]]' ';'
finish
