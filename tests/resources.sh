#!/bin/bash
# resources.sh - When the system grants too little, c2omp says so and leaves the old output alone.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/limited.sh"

# Each test starts with a program, its translation in `wanted`, and an older out.c.
set_up() {
    cp "$srcdir/examples/markov.c" in.c
    "$C2OMP" in.c > wanted
    echo old > out.c
}

old_output_stays() {
    [ "$(cat out.c)" = old ] || die "out.c has changed"
    [ "$(echo out.c*)" = out.c ] || die "left behind: $(echo out.c.*)"
}

# rises OPTION FIRST STEP WORDS ARGUMENT... - Raises a limit until the run passes. Before that each
# run must fail with the words, unless the limit keeps the loader from starting it at all.
rises() {
    local option=$1 amount=$2 step=$3 words=$4 failures=0
    shift 4
    until LIMITS="$option $amount" limited --version 2> /dev/null; do
        ((amount += step, amount < 1000 * step)) || die "it never starts"
    done
    until LIMITS="$option $amount" limited "$@"; do
        [ $? = 1 ] && grep -q "error: .*\($words\)" said ||
            die "under ulimit $option $amount: $(head -c 500 said)"
        old_output_stays
        ((amount += step, ++failures < 200)) || die "it never passes"
    done
    [ $failures -gt 0 ] || die "the limit was never met"
}

# translation_rises OPTION FIRST STEP WORDS - The first run that passes gives the usual result.
translation_rises() {
    set_up
    rises "$@" in.c -o out.c
    cmp wanted out.c
}

# libyaml has an allocator of its own.
memory_for_rules() {
    set_up
    {
        echo 'rules: [{id: r, severity: INFO, languages: [c], pattern: g(1), message:'
        head -c 2000000 /dev/zero | tr '\0' x && echo '}]'
    } > rule.yaml
    rises -v 2000 1000 'out of memory' match --rules rule.yaml in.c
}

# Here it is often the stack that finds no memory to grow into.
memory_for_deep_code() {
    echo old > out.c
    awk 'BEGIN { printf "int b[9]; void f(int n) { for (int i = 0; i < n; i++) n += "
        for (i = 0; i < 9000; i++) printf "b["; printf "i"
        for (i = 0; i < 9000; i++) printf "]"; print "; }" }' > in.c
    rises -v 2000 2000 'out of memory' in.c -o out.c
}

# The system ends the run. It takes far more than a second to expand all these macros.
processor_time() {
    echo old > out.c
    awk 'BEGIN { print "#define M0"; for (i = 1; i <= 19; i++) print "#define M" i, "M" i - 1, "M" i - 1
        for (i = 0; i < 5; i++) print "M19" }' > in.c
    local with=() i
    for i in {1..100}; do cp in.c $i.c && with+=(--with $i.c); done
    LIMITS='-S -t 1' limited in.c "${with[@]}" -o out.c 2> /dev/null
    [ "$(kill -l $?)" = XCPU ] || die "it was not stopped: $(head -c 500 said)"
    old_output_stays
}

# No file stays open while the next is read, so one descriptor is enough for 200 nested headers.
open_files() {
    local i
    for i in {1..199}; do echo "#include \"$((i + 1)).h\"" > $i.h; done
    echo 'int last;' > 200.h
    echo '#include "1.h"' > in.c
    LIMITS='-n 4' takes -E in.c -o out.c
    grep -q 'int last' out.c
}

# A trial's copy of the current folder. The file has no blocks, and must be refused before it is read.
large_folder() {
    set_up
    truncate -s $(((2 << 30) + 1)) data
    ends_with_error 'error: the current folder holds over 2 GiB' verify in.c --build true --run true
}

check "file size" translation_rises -f 1 8 "cannot write 'out.c': File too large"
check "processor time" processor_time
check "a large folder" large_folder
# A sanitizer needs addresses, stack and descriptors of its own.
if can_limit_memory; then
    check "memory" translation_rises -v 2000 250 'out of memory'
    check "memory for rules" memory_for_rules
    check "memory for deep code" memory_for_deep_code
    check "stack" translation_rises -s 32 32 'out of stack'
    check "open files" open_files
fi
finish
