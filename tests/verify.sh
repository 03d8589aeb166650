#!/bin/bash
# verify.sh - `c2omp verify`: what it compares, whom it blames, and its sweep.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$(dirname "$0")/harness/trials.sh"

# write_program FILE STATEMENTS - They come after two good loops, which leave `sum`.
write_program() {
    cat > "$1" << END
#include <stdio.h>
#include <time.h>
enum { N = 200000 };
static double a[N];
int main(void)
{
    double sum = 0;
    for (int i = 0; i < N; i++)
        a[i] = 1.0 / (i + 1);
    for (int i = 0; i < N; i++)
        sum += a[i];
    $2
    return 0;
}
END
}

agrees_and_lists_what_varies() {
    local name='a b;$(touch hit)'\''".c'
    write_program "$name" 'struct timespec t; timespec_get(&t, TIME_UTC);
        printf("%s %.9f\nat %ld\nnote 1\n", __FILE__, sum * SCALE, t.tv_nsec);'
    cp "$name" before
    ends 0 verify -DSCALE=2 -O1 --threads=2 --rounds=2 --ignore '^note' "$name"
    contains out "not compared, as it varies: line 2 of standard output: at "
    contains out "not compared, as asked: line 3 of standard output: note 1"
    contains out "the exit status and 1 line agree on 1, 2, 3 and $((4 * $(nproc))) threads"
    grep -qE '^speed-up on 2 threads: [0-9.]+ \([0-9.]+ to [0-9.]+ in 2 rounds\)' out || die "$(cat out)"
    [ ! -s err ] && cmp before "$name" && only_files "$name" before err out tmp
}

tolerance_decides() {
    write_program in.c 'printf("%.17g\n", sum);'
    ends 1 verify --tolerance=0 in.c
    contains err "line 1 of standard output differs"
    contains err "in.c:10:5: error: the translation fails because of this loop, main:2"
    contains err "see --tolerance and --fp"
    ends 0 verify --tolerance=0 --fp=exact --rounds=1 in.c
}

# The threads take single iterations in turn, so that no order of them gives the right answer.
catches_a_wrong_assertion() {
    write_program in.c 'static unsigned chain[N], at[N];
    for (int i = 0; i < N; i++)
        at[i] = i + 1;
#pragma c2omp independent
    for (int i = 0; i < N - 1; i++)
        chain[at[i]] = chain[i] * 3 + i;
    for (int i = 0; i < N; i++)
        a[i] = a[i] * a[i] + sum;
    printf("%u %.3f\n", chain[N - 1], a[7]);'
    printf 'c2omp-plan 1\nmain:4 threads schedule=static,1\n' > turns.plan
    ends 1 verify --min-work=0 --plan=turns.plan in.c
    contains err "FAILED: on 2 threads, line 1 of standard output differs"
    contains err "in.c:16:5: error: the translation fails because of this loop, main:4"
    contains err "in.c:15:1: note: is 'independent' true?"
}

finds_a_race_that_changes_nothing() {
    write_program in.c 'static int seen[2], at[N];
#pragma c2omp independent
    for (int i = 0; i < N; i++)
        seen[at[i] % 2] = 1;
    printf("%d\n", seen[0]);'
    ends 1 verify --races --min-work=0 --rounds=1 in.c
    contains err "ThreadSanitizer finds a data race"
    contains err "in.c:14:5: error: the translation fails because of this loop, main:3"
    sed -i '/^#pragma/d' in.c
    ends 0 verify --races --min-work=0 --rounds=1 in.c
    contains out "ThreadSanitizer finds no race"
}

# The Makefile knows nothing of OpenMP, and the sources are reached through a link.
builds_a_project_in_a_copy() {
    mkdir -p elsewhere project/data && cd project || exit
    ln -s ../elsewhere "my src" && ln -s . loop && ln -s nowhere dangling
    echo 3 > data/factor
    write_program "my src/main.c" 'int factor(void); FILE *f = fopen("result.txt", "w");
        fprintf(f, "%.17g\n", sum * factor()); fclose(f);'
    echo '#include <stdio.h>
        int factor(void) { int k = 0; return scanf("%d", &k) * k; }' > factor.c
    printf 'app:\n\tgcc -O1 "my src/main.c" factor.c -o app\n' > Makefile
    cp "my src/main.c" ../before
    local options=("my src/main.c" factor.c --build "MAKEFLAGS= make" --run "./app < data/factor" --rounds=1)
    ends 0 verify "${options[@]}" --compare result.txt
    contains out "1 line agree"
    [ ! -s err ] || die "$(cat err)"
    ends 1 verify "${options[@]}" --compare result.txt --tolerance=0
    contains err "line 1 of 'result.txt' differs"
    ends 1 verify "${options[@]}" --compare other.txt
    contains err "the original does not write 'other.txt'"
    cmp ../before "my src/main.c" && only_files Makefile dangling data err factor.c loop "my src" out tmp
}

warns_of_empty_checks() {
    pretend
    ends 0 verify "${pretending[@]}" --ignore=result
    contains err "warning: nothing is left to compare"
    ends 0 verify "${pretending[@]}" < <(:)
    lacks err "standard input"
    ends 0 verify "${pretending[@]}" < in.c
    contains err "warning: the program does not get this standard input"
    ends 0 verify "${pretending[@]}" --run "sh clock.sh in.c; echo no mesh >&2; exit 3"
    contains err "warning: the original exits with status 3"
    contains err "    no mesh"
    write_program in.c 'if (fopen("rules", "r")) printf("%.3f\n", sum);'
    ends 0 verify in.c --rounds=1
    contains err "in.c:12:15: warning: the program runs in an empty folder"
    ends 1 verify in.c --build "$(command -v gcc) in.c"
    contains err "must give the compiler -fopenmp"
    contains err "no loop is to blame"
}

an_old_program_proves_nothing() {
    write_program in.c 'printf("%.3f\n", sum);'
    cc in.c -o app || exit
    ends 1 verify in.c --run ./app
    contains err "would go untested; with no --build, the program for --run is ./a.out"
    ends 1 verify in.c --build "cc '$PWD/in.c' -o app" --run ./app
    contains err "would go untested; --build must compile each FILE"
    ends 1 tune in.c --build "cc in.c -o app" --run "cat in.c > /dev/null && '$PWD/app'"
    contains err "would go untested; --run must name the program by a relative path"
    ends 0 verify in.c --build "cc in.c -o app" --run ./app --rounds=1
}

# The process's number stands for a time, and a coarse clock moves only on 3 threads.
a_result_beside_a_time_is_compared() {
    pretend
    local line='echo "sum=$sum, in $$ ticks, cpu 0.0${cpu}0000"' on_3='[ "${OMP_NUM_THREADS:-}" != 3 ] ||'
    ends 0 verify "${pretending[@]}" --run "sh clock.sh in.c; sum=1.2345678 cpu=1
        $on_3 sum=1.2345679 cpu=2; $line"
    contains out "but this is: sum=1.2345678"
    ends 1 verify "${pretending[@]}" --run "sh clock.sh in.c; sum=1.2345678 cpu=1; $on_3 sum=nan; $line"
    contains err "FAILED: on 3 threads, line 3 of standard output differs"
}

threads_are_not_limited() {
    pretend
    OMP_THREAD_LIMIT=1 ends 0 verify "${pretending[@]}" \
        --run 'sh clock.sh in.c && [ -z "${OMP_NUM_THREADS:+${OMP_THREAD_LIMIT:-}}" ]'
}

# Quick runs print the same second, and the translation is made to print the next.
a_date_is_no_difference() {
    pretend
    ends 0 verify "${pretending[@]}" --run 'sh clock.sh in.c; [ "${OMP_NUM_THREADS:-}" != 3 ] || sleep 1; date'
    contains out "not compared, as it varies: line 3 of standard output"
}

blames_crashes_and_hangs() {
    export HANGERS=$PWD/hangers
    pretend "turn omp crash"
    ends 1 verify "${pretending[@]}"
    contains err "FAILED: on 1 thread, it crashes (Segmentation fault)"
    contains err "because of this loop, turn:1"
    pretend "multiply c2omp_gemm hang"
    ends 1 verify "${pretending[@]}" --timeout=1 \
        --run "timeout 100 sh clock.sh in.c" # which takes it out of its process group
    contains err "it was stopped after 1 s"
    contains err "because of this loop, multiply:1"
    while read -r pid; do await is_gone "$pid"; done < hangers
}

blames_blocks_in_time() {
    pretend "smooth c2omp_tile wrong"
    cp "$srcdir/tests/tuning/kinds.c" in.c
    ends 1 verify "${pretending[@]}"
    contains err "because of this loop, smooth:1"
    lacks err "smooth:1."
}

# 10 s serially, of which 2 stay so.
sweeps_and_prices() {
    pretend "blur for 10" "threads 2 0.6"
    printf '%s\n' "# a comment" "one 1 0.36" "two 2 0.72" '"big one" 8 3.6' "huge 64 36" > prices
    ends 0 verify "${pretending[@]}" --prices=prices --deadline=4
    grep -qE '^ +2 +6 +1.67$' out && grep -qE '^ +4 +4 +2.50  projected$' out &&
        grep -qE '^two +2 +6 +1.67 +0.0012$' out &&
        grep -qE '^"big one" +8 +3 +3.33 +0.003  projected$' out || die "$(cat out)"
    contains out 'cheapest within 4 s: "big one", at 0.003 a run (projected)'
    ends 0 verify "${pretending[@]}" --prices=prices
    contains out "cheapest: one, at 0.001 a run"
    ends 0 verify "${pretending[@]}" --deadline=7
    contains out "fewest threads within 7 s: 2"
    ends 0 verify "${pretending[@]}" --prices="$srcdir/examples/prices.txt" --deadline=1
    contains out "none of these is known to finish within 1 s"
    ends 0 verify "${pretending[@]}" --sweep --threads=1
    contains out "unknown: one core gives no ground for a projection"
}

bad_input_is_refused() {
    pretend
    fails 2 "by the names of its files" verify
    fails 2 "--tolerance takes a number" verify in.c --tolerance=1e-3,x
    fails 2 "--ignore takes an extended regular expression" verify in.c --ignore='('
    fails 2 "stays inside the folder" verify in.c --compare=../in.c
    fails 2 "is an option of 'c2omp tune'" verify in.c --budget=1
    fails 2 "--ask would ask again" verify in.c --ask
    echo "small 0 1" > prices
    ends 1 verify in.c --prices=prices
    contains err "prices:1:7: error: expected from 1 to 4096 cores"
    ends 1 verify in.c --build "echo no luck >&2; false"
    contains err "the original program is no use as it is: the build fails"
    contains err "no luck"
    ends 1 verify "${pretending[@]}" --run ./missing
    contains err "it cannot be started"
    ends 1 verify "${pretending[@]}" --timer=^minutes
    contains err "no time above 0"
    ends 1 verify "${pretending[@]}" --run "echo seconds 1; echo line >> log; cat log"
    contains err "come and go with --ignore"
    ends 1 verify "${pretending[@]}" --launcher "echo queue is full; false"
    contains err "queue is full"
    mkdir below && cd below || exit
    ends 1 verify ../in.c --build true
    contains err "must hold every FILE"
}

check "it agrees, and lists what varies" agrees_and_lists_what_varies
check "the tolerance decides" tolerance_decides
check "it catches a wrong assertion" catches_a_wrong_assertion
check "it builds a project in a copy" builds_a_project_in_a_copy
check "it warns of checks that prove nothing" warns_of_empty_checks
check "an old program proves nothing" an_old_program_proves_nothing
check "a result beside a time is compared" a_result_beside_a_time_is_compared
check "threads are not limited" threads_are_not_limited
check "a date is no difference" a_date_is_no_difference
check "it blames crashes and hangs" blames_crashes_and_hangs
check "it blames blocks in time" blames_blocks_in_time
check "bad input is refused" bad_input_is_refused
if [ "$(nproc)" -ge 2 ]; then
    check "it sweeps and prices" sweeps_and_prices
else
    lacking "two cores"
fi
if clang=$(find_clang) && find_archer "$clang" > /dev/null; then
    CLANG=$clang check "it finds a race that changes nothing" finds_a_race_that_changes_nothing
else
    lacking "clang with ThreadSanitizer and Archer"
fi
finish
