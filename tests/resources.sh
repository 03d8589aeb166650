#!/bin/bash
# resources.sh - When the system grants too little, c2omp says so and leaves the old output alone;
# and a translation keeps within the stack and the memory that the manual promises.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/limited.sh"

# Under `make coverage`, a run that is short of room must not spoil the counts of the others.
export GCOV_PREFIX=$scratch/counts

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

# with_scratch BYTES - Builds the translation of a loop whose iterations each fill that much scratch.
with_scratch() {
    cat > in.c << END
#include <stdio.h>
#include <string.h>
static char scratch[$1];
static int results[4];
int main(void)
{
    int threads = 0;
    char line[200];
    for (int i = 0; i < 4; i++) {
        memset(scratch, i, $1);
        results[i] = scratch[0] + scratch[$1 - 1];
    }
    for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
        sscanf(line, "Threads: %d", &threads);
    printf("%d on %d\\n", results[1] + results[3], threads);
}
END
    takes --min-work=0 in.c -o out.c
    gcc -fopenmp out.c -o program || die "it does not compile"
}

# prints TEXT LIMIT... - The limit on the stack is also the size of each other thread's.
prints() {
    local got
    got=$(ulimit "${@:2}" && OMP_NUM_THREADS=2 ./program 2>&1)
    [ "$got" = "$1" ] || die "'$got' instead of '$1' under ulimit ${*:2}"
}

copies_on_the_stack() {
    with_scratch $((256 << 10))
    grep -q 'private(scratch)' out.c || die "there is no clause"
    prints '8 on 2' -s 384
    with_scratch $(((256 << 10) + 1))
    prints '8 on 2' -s 128
}

copies_on_the_heap() {
    with_scratch $((32 << 20))
    prints '8 on 2' -v 200000
    prints '8 on 1' -v 60000
    [ -n "${THOROUGH:-}" ] || return 0
    with_scratch $(((256 << 20) - 8)) # a copy also has a pointer to its row
    prints '8 on 2' -v 2000000
    with_scratch $(((256 << 20) - 7))
    prints '8 on 1' -v 2000000
}

if runs_outputs; then
    check "a translation's copies on the stack" copies_on_the_stack
    check "a translation's copies on the heap" copies_on_the_heap
fi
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
