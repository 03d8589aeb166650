#!/bin/bash
# limits.sh - Input beyond c2omp's limits gets a message; large input within them passes.
. "$(dirname "$0")/harness/common.sh"

# Only a hang takes this long, even under a sanitizer.
patience=120

# repeat COUNT FORMAT - Prints FORMAT for each number from 1; its two %d are that and the one before.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i - 1, i - 1 }'
}

# refused WORDS WRITER - WRITER prints the input.
refused() {
    "$2" > in.c
    timeout $patience "$C2OMP" -E in.c > out 2> said
    [ $? = 1 ] || die "the exit status is not 1: $(head -c 500 said)"
    [ ! -s out ] || die "there is output"
    grep -q "error: .*$1" said || die "'$1' is not in: $(head -c 500 said)"
}

# accepted WRITER - The input that WRITER prints must end up with the word `done`.
accepted() {
    "$1" > in.c
    timeout $patience "$C2OMP" -E in.c > out || die "refused"
    tail -n 1 out | grep -q 'done' || die "the end is missing"
}

# left_serial WORDS WRITER - The analysis must give up on a loop, and say so.
left_serial() {
    "$2" > in.c
    timeout $patience "$C2OMP" --explain in.c > out 2> said || die "refused: $(head -c 500 said)"
    grep -q "left serial: .*$1" said || die "'$1' is not in: $(head -c 500 said)"
}

bounds_upon_bounds() {
    echo 'int a[9000]; static void f0(int x) { a[x] = x; }'
    local k nest=
    for k in 1 2 3 4 5 6; do
        nest+="for (int j$k = j$((k - 1)); j$k < j$((k - 1)) + 2; j$k++) "
    done
    repeat 6 "static void f%d(int j0) { $nest f%d(j6); }\n"
    echo 'void top(int n) { for (int i = 0; i < n; i++) f6(i); }'
}

long_chain_of_calls() {
    echo 'static int f0(int x) { return x; }'
    repeat 400 'static int f%d(int x) { return f%d(x) + 1; }\n'
    echo 'void top(int n, int *a) { for (int i = 0; i < n; i++) a[i] = f400(i); }'
}

doubling() {
    echo "#define M0 $1"
    repeat "$2" '#define M%d M%d M%d\n'
}

doubling_macros() { doubling x 60 && echo M60; }
doubling_to_nothing() { doubling '' 60 && echo M60; }
doubling_in_condition() { doubling +1 60 && printf '#if M60\n#endif\n'; }
many_large_expansions() { doubling '' 19 && repeat 1000 'M19\n'; }
repeated_long_string() { doubling "\"$(repeat 100000 x)\"" 18 && echo M18; }
doubling_arguments() { echo '#define F(x) x x' && repeat 60 'F(' && echo 1 && repeat 60 ')'; }
nested_arguments() { echo '#define F(x) x' && repeat 1100 'F(' && echo 1 && repeat 1100 ')'; }
nested_groups() { repeat 1100 '#if 1\n' && repeat 1100 '#endif\n'; }
nested_condition() { printf '#if ' && repeat 100000 '(-' && printf '\n#endif\n'; }
endless_inclusion() { echo '#include "in.c"'; }
huge_file() { head -c $((65 << 20)) /dev/zero | tr '\0' ' '; }
device_as_header() { printf '#include "/dev/zero"\ndone\n'; }

doubling_names() {
    printf '#define J(x) x ## x\n#define F(x) J(x)\n'
    repeat 60 'F(' && echo a && repeat 60 ')'
}

doubling_strings() {
    printf '#define Q(x) #x\n#define F(x) Q(x)\n'
    repeat 60 'F(' && echo a && repeat 60 ')'
}

doubling_inclusions() {
    printf '#if __INCLUDE_LEVEL__ < 60\n#include "in.c"\n#include "in.c"\n#endif\n'
}

chain_of_macros() { echo '#define M0 done' && repeat 100000 '#define M%d M%d\n' && echo M100000; }
many_parameters() { echo "#define F($(repeat 50000 'p%d,')z) z" && echo "F($(repeat 50000 ,)done)"; }
many_arms() { echo '#if 0' && repeat 50000 '#elif A == %d\n' && printf '#else\ndone\n#endif\n'; }
many_influences() { repeat 30000 '#ifdef A%d\n#define T\n#endif\nT\n' && echo 'done'; }
many_lone_quotes() { echo '#if 0' && repeat 500000 "'\\\\" && printf ' x\n#endif\ndone\n'; }
many_joined_lines() { repeat 500000 'a\\\n' && echo ' done'; }
deep_skipped_groups() { repeat 50000 '#if 0\n' && repeat 50000 '#endif\n' && echo 'done'; }

check "macros that double" refused 'expansion passes the limit' doubling_macros
check "macros that double to nothing" refused 'expansion passes the limit' doubling_to_nothing
check "macros that double in #if" refused 'expansion passes the limit' doubling_in_condition
check "arguments that double" refused 'expansion passes the limit' doubling_arguments
check "names that double" refused 'limit of .* steps' doubling_names
check "strings that double" refused 'limit of .* steps' doubling_strings
check "many large expansions" refused 'limit of .* steps' many_large_expansions
check "a long string many times" refused 'limit of .* steps' repeated_long_string
check "nested arguments" refused 'invocations are nested beyond' nested_arguments
check "nested groups" refused 'groups are nested beyond' nested_groups
check "a nested condition" refused 'nesting beyond the limit' nested_condition
check "a file that includes itself" refused '#include is nested beyond' endless_inclusion
check "inclusions that double" refused 'limit of .* inclusions' doubling_inclusions
check "a huge file" refused 'larger than the limit' huge_file
check "bounds upon bounds" left_serial "'a\[x\]'" bounds_upon_bounds
check "a long chain of calls" left_serial 'more than .* functions' long_chain_of_calls

for writer in chain_of_macros many_parameters many_arms many_influences many_lone_quotes \
    many_joined_lines deep_skipped_groups device_as_header; do
    check "$writer" accepted "$writer"
done
finish
