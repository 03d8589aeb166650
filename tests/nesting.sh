#!/bin/bash
# nesting.sh - Code nested beyond the limit gets a message; long code that is not deep passes.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/limited.sh"

# repeat COUNT FORMAT - Prints FORMAT for each number from 1; each %d is that number.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i }'
}

# program COUNT START OPENING MIDDLE CLOSING END - The opening and closing are repeated.
program() {
    echo "$2" && repeat "$1" "$3" && echo "$4" && repeat "$1" "$5" && echo "$6"
}

refused() {
    program "$@" > in.c
    refuses 'nested too deeply' in.c
}

accepted() {
    program "$@" > in.c
    takes in.c
    cmp in.c out || die "changed"
    takes --pretty in.c
}

# deep START OPENING MIDDLE CLOSING END - Where one opening may be several levels.
deep() {
    accepted 2000 "$@" && refused 30000 "$@"
}

# edge START OPENING MIDDLE CLOSING END - Where each is one level. The rest has fewer than 10.
edge() {
    accepted 9990 "$@" && refused 10001 "$@"
}

# in_loop OPENING MIDDLE CLOSING - All passes must bear a body that is just within the limit. Where
# the stack may not grow, a message must take the place of a crash.
in_loop() {
    program 9980 'int a[9], b[9], g(int); void f(int x) { for (int i = 0; i < x; i++)' "$@" ';}' > in.c
    takes --min-work=0 --explain in.c
    LIMITS='-s 256' ends_with_error "error: out of stack; .*'ulimit -s'" in.c
}

check "parentheses" edge 'int x =' '(' 1 ')' ';'
check "a long sum" edge 'int x =' '1 + ' 1 '' ';'
check "unary operators" edge 'int x =' '!' 1 '' ';'
check "blocks" edge 'void f(void)' '{' '' '}' ''
check "else if" edge 'void f(int x) {' 'if (x == %d); else\n' ';' '' '}'
check "pragmas before a statement" deep 'void f(void) { if (1)' '\n#pragma x\n' ';' '' '}'
check "initializers" deep 'int x =' '{' 1 '}' ';'
check "pointers" edge 'int' '*' p '' ';'
check "dimensions" edge 'int a' '[1]' '' '' ';'
check "anonymous structs" deep 'struct s {' 'struct { int m%d;' '' '};' '};'
check "a chain of typedefs" deep 'typedef int' ' *T%d; typedef T%d' 'last' '' ';'

check "subscripts in a loop" in_loop 'b[' i ']'
check "calls in a loop" in_loop 'g(' i ')'
check "choices in a loop" in_loop 'x == %d ? 1 : ' 'a[i]++' ''
if [ -n "${THOROUGH:-}" ]; then # their time grows with the square of the depth
    check "tests in a loop" in_loop 'if (x != %d)\n' 'a[i] = 1' ''
    check "loops in a loop" in_loop 'while (x)\n' 'a[i] = 1' ''
fi

check "many statements" accepted 100000 'void f(int x) {' 'x++;\n' '' '' '}'
check "many cases" accepted 50000 'void f(int x) { switch (x) {' 'case %d:\n' ';' '' '} }'
check "many initializers" accepted 200000 'int a[] = {' '%d,\n' '' '' '};'
check "many members" accepted 50000 'struct {' 'int m%d;\n' '} s; void f(void) {' 's.m%d++;\n' '}'
check "many declarators" accepted 50000 'int ' 'v%d,\n' last '' ';'
check "attributes in attributes" accepted 1000 'int x' ' [[gnu::aligned(sizeof(int' '' '))]]' ';'
finish
