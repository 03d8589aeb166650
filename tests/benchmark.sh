#!/bin/bash
# benchmark.sh - The harness of `make bench` builds, checks and sums up as docs/benchmark.md says.
# The programs here print made-up times, so nothing depends on the speed of the machine.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

export C2OMP CC=gcc BENCH_FLAGS=-O0 OMP_NUM_THREADS=2 LIST=list.ini RESULTS=results ROUNDS=1
unset ONLY TIMEOUT C2OMP_FLAGS CONTESTANTS

# contest STATUS - Runs the harness, with what it prints in `out`.
contest() {
    bash "$srcdir/bench/contest/run.sh" > out 2>&1
    local status=$?
    [ $status = "$1" ] || die "status $status instead of $1: $(cat out results/*/*.log)"
}

# row TEXT - Is a line of the table, but for the width of the spaces.
row() {
    tr -s ' ' < out | grep -qxF -- "$1" || die "no row '$1' in: $(cat out)"
}

# A program that takes 4 s serially, and 4 s over the number of threads that its loop really got.
# The argument picks how it misbehaves when it is built with OpenMP.
write_program() {
    cat > sum.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#define THREADS omp_get_max_threads()
#define FAULT(name) (argc > 1 && argv[1][0] == name[0])
#else
#define THREADS 1
#define FAULT(name) 0
#endif
int main(int argc, char **argv)
{
    double sum = 0;
    /* by hand: omp parallel for reduction(+ : sum) */
    for (int i = 0; i < 100; i++)
        sum += i;
    if (FAULT("abort"))
        abort();
    if (FAULT("hang"))
        sleep(60);
    printf("run 7 took %g s\npid %d\n", (FAULT("slow") ? 8.0 : 4.0) / THREADS, (int)getpid());
#ifndef QUIET
    printf("sum %.3f\n", sum + (FAULT("wrong") ? 0.01 : 0));
#endif
}
END
    printf '%s\n' 'timer = took' 'ignore = ^pid' 'sources = sum.c' "$@" > list.ini
}

two_programs() {
    write_program '[fine]' '[<slow>&"odd"]' 'arguments = slow'
    ROUNDS=2 CONTESTANTS='hand c2omp c2omp-1' C2OMP_FLAGS=--min-work=0 contest 0
    row 'fine 4.0000 2.00 (0%) 2.00 (0%) 1.00 (0%)'
    row '<slow>&"odd" 4.0000 1.00 (0%) 1.00 (0%) 0.50 (0%)'
    row 'geometric mean 1.41 1.41 0.71'
    row 'SLOWER: <slow>&"odd", c2omp-1: 0.500 of serial, under 0.95'
    [ "$(grep -c SLOWER out)" = 1 ] || die "too many are flagged: $(cat out)"
    contains results/fine/translated/sum.c '#pragma omp'
    contains results/chart.svg '>&lt;slow&gt;&amp;"odd"</text>'
    ! have xmllint || xmllint --noout results/chart.svg
}

wrong_results() {
    write_program 'arguments = wrong' '[strict]' '[lenient]' 'tolerance = 1e-5' \
        '[apart]' 'flags = -DQUIET' 'check = -UQUIET' '[silent]' 'flags = -DQUIET'
    CONTESTANTS=c2omp contest 1
    row 'strict 4.0000 wrong'
    row 'lenient 4.0000 2.00'
    row 'apart 4.0000 wrong'
    row 'silent 4.0000 2.00 unchecked'
    row 'geometric mean 1.41'
    row 'FAILED: strict, c2omp: wrong'
    contains results/strict/c2omp.log 'got sum 4950.010'
    contains results/chart.svg 'c2omp: wrong'
}

other_failures() {
    write_program '[crashes]' 'arguments = abort' '[refused]' 'c2omp = --no-such-option' \
        '[missing]' 'sources = missing.c' '[untimed]' 'timer = never' '[left-out]'
    ONLY='*ed crashes missing' CONTESTANTS=c2omp contest 1
    row 'crashes 4.0000 crash'
    row 'refused 4.0000 no-build'
    row 'missing no-build'
    row 'untimed no-time'
    ! grep left-out out
}

time_out() {
    write_program '[hangs]' 'arguments = hang'
    TIMEOUT=1 CONTESTANTS=hand contest 0
    row 'hangs 4.0000 time-out'
}

wall_clock() {
    write_program '[walled]' 'timer =' 'ignore = ^pid|took'
    CONTESTANTS=serial contest 0
    awk '$4 > 0 && $4 != 4 { found = 1 } END { exit !found }' results/runs.tsv
}

quartiles() {
    printf 'p\tserial\t%d\t12\n' 1 2 3 4 5 > runs.tsv
    printf 'p\tc2omp\t%d\t%d\n' 1 3 2 12 3 1 4 4 5 6 >> runs.tsv
    contestants='serial c2omp' awk -f "$srcdir/bench/contest/statistics.awk" \
        -f "$srcdir/bench/contest/table.awk" runs.tsv > out
    row 'p 12.0000 3.00 (33%)'
}

# refused TEXT LINE... - A list of these lines.
refused() {
    printf '%s\n' "${@:2}" > list.ini
    contest 2
    contains out "$1"
}

all_are_listed() {
    cd "$srcdir/bench/programs" || return
    diff <(printf '%s\n' *.c) <(awk '/^\[/ { file[++count] = substr($1, 2, length($1) - 2) ".c" }
        $1 == "sources" { file[count] = $3 }
        END { for (each in file) print file[each] }' list.ini | sort -u)
}

if ! have gcc; then
    lacking gcc
    finish
fi
have xmllint || lacking xmllint
check "two programs" two_programs
check "wrong results" wrong_results
check "other failures" other_failures
check "a time-out" time_out
check "the wall clock" wall_clock
check "quartiles" quartiles
check "an unknown key" refused "list.ini:2: unknown key 'flag'" '[a]' 'flag = -O2'
check "a name that is a path" refused "list.ini:1: a name is" '[../a]'
check "a name twice" refused "list.ini:2: 'a' is listed twice" '[a]' '[a]'
check "a bad timer" refused "list.ini:1: '(' is not a regular expression" 'timer = ('
check "an empty list" refused "no program in"
check "every program is listed" all_are_listed
finish
