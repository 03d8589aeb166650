#!/bin/bash
# tune.sh - `c2omp tune`: what it finds, what it rejects, and what it leaves behind.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$(dirname "$0")/harness/trials.sh"

# The best plan differs from the default in a schedule, an order and a kernel.
known_optimum=("blur schedule(dynamic,~1) 0.5" "turn own~order 1.25" "multiply c2omp_gemm 2")

count_trials() {
    grep -c '^trial [0-9]' err
}

finds_the_known_optimum() {
    pretend "${known_optimum[@]}"
    ends 0 tune "${pretending[@]}" --save-plan=best.plan --report=report.json
    contains err "the tuned plan takes 0.5 s, and the default 2.5 s: 5.00 times as fast"
    grep -qE '^trial 9: .*; best [0-9.]+ s, speed-up [0-9.]+; [0-9]+ s left' err || die "$(cat err)"
    [ "$(sh clock.sh out | tail -1)" = "seconds 0.5" ] || die "the output is not the winner"
    [ -z "$(sort builds | uniq -d)" ] || die "a program is built twice"
    contains report.json "the plan does not take its kernel"
    cmp in.c "$srcdir/tests/tuning/nests.c" || exit
    mv out tuned.c
    succeeds --kernels=gemm --plan=best.plan in.c
    cmp out tuned.c || exit

    ends 0 tune "${pretending[@]}" --plan=best.plan
    contains err "the saved plan is still best, so there is no search"
    cmp out tuned.c || exit
    echo "blur schedule(dynamic,~1) 3" > rules
    ends 0 tune "${pretending[@]}" --plan=best.plan --save-plan=best.plan --trials=3
    contains err "the saved plan has stopped being best: it takes 3 s, and the"
    lacks best.plan "dynamic,1 "
}

keeps_the_default_against_noise() {
    pretend "blur schedule(dynamic 0.99"
    ends 0 tune "${pretending[@]}" --out-dir=omp --generations=1 --population=2
    contains err "best 0.99 s"
    contains err "the default plan stays"
    succeeds --kernels=gemm in.c
    cmp out omp/in.c
}

# A trial that was quick once is timed again, and is then no quicker.
does_not_believe_a_lucky_trial() {
    pretend
    ends 0 tune "${pretending[@]}" --generations=1 --population=2 --run "sh clock.sh in.c
        if grep -q 'schedule(dynamic, 8)' in.c && mkdir lucky 2> /dev/null; then echo seconds 0.1; fi"
    contains err "best 0.1 s"
    contains err "the default plan stays"
}

# Its luck lasts through the finals, until it is checked on 3 threads.
does_not_believe_a_lucky_finalist() {
    pretend
    ends 0 tune "${pretending[@]}" --trials=6 --run "sh clock.sh in.c
        [ \"\${OMP_NUM_THREADS:-}\" != 3 ] || { : > spent; cksum < in.c >> '$PWD/checked'; }
        if grep -q 'schedule(dynamic, 8)' in.c && [ ! -e spent ]; then echo seconds 0.1; fi"
    [ "$(sort -u checked | wc -l)" = 2 ] || die "no finalist was checked: $(cat err)"
    contains err "the default plan stays"
}

every_kind_of_gene_is_tried() {
    pretend "smooth c2omp_tile 2"
    cp "$srcdir/tests/tuning/kinds.c" in.c
    ends 0 tune "${pretending[@]}" --generations=1 --population=2
    local change
    for change in "scale:1 threads schedule=static" "scale:1 serial; scale:1.1 threads" \
        "scale:1 threads-over-two-loops schedule=dynamic,8" "scale:1.1.1 serial" \
        "smooth:1 auto order=new caches=25%"; do
        contains err "[$change"
    done
    contains err "    smooth:1 serial order=written"
    lacks out c2omp_tile
}

# The program itself runs only for its profile.
trip_counts_guide_the_first_trial() {
    pretend
    cp "$srcdir/tests/tuning/planes.c" in.c
    ends 0 tune in.c -O0 --threads=2 --timer=^seconds --trials=2 \
        --run '! grep -q c2omp_tally in.c || ./a.out; sh clock.sh in.c'
    grep -qE '% +1 +3  refine:1 ' err &&
        grep -qE '^trial 2: .*\[refine:1 serial[^;]*; refine:1.1 threads' err || die "$(cat err)"
}

# No single change gains anything, and no pair does.
brief_loops_get_threads_together() {
    pretend
    {
        echo "static double a[20000];"
        printf 'void %s(void)\n{\n    for (int i = 0; i < 20000; i++) a[i] = a[i] * 0.5 + 1;\n}\n' f g h
        echo "int main(void) { for (int t = 0; t < 200; t++) f(), g(), h(); return a[9] < 0; }"
    } > in.c
    ends 0 tune in.c -O0 --threads=2 --timer=^seconds --rounds=2 --generations=1 --population=2 --hot=0 \
        --run '! grep -q c2omp_tally in.c || ./a.out; sh clock.sh in.c
            [ "$(grep -c "omp parallel" in.c)" -lt 3 ] || echo seconds 0.5'
    contains err "the tuned plan takes 0.5 s, and the default 1 s"
}

odd_names_stay_names() {
    local name='-a b;$(touch hit)'\''"#.c' place='x y;`touch hit`'\'
    pretend "turn own~order 2"
    mv in.c "./$name" && mkdir "$place" || exit
    ends 0 tune "./$name" --kernels=gemm --threads=2 --timer=^seconds --rounds=2 --trials=4 --sweep \
        --build "! grep -q '^#error this' ./*.c" --run "sh clock.sh ./*.c" --scratch="$place" \
        --launcher env --save-plan="$place/a plan" --out-dir="$place/omp"
    contains err "the tuned plan takes 1 s"
    grep -qE '^ +1 +1 +1.00$' err || die "there is no sweep: $(cat err)"
    succeeds --kernels=gemm --plan="$place/a plan" "./$name"
    cmp out "$place/omp/$name" && [ -z "$(find . -name hit -o -name 'c2omp-*')" ]
}

a_terminal_gets_one_line_of_progress() {
    pretend
    SHELL=$BASH script -qec "$(printf '%q ' "$C2OMP" tune "${pretending[@]}" --trials=4 -o tuned.c)" /dev/null > screen
    grep -qE $'trial 2: [^\r]* s left\r\033\\[Ktrial 3: ' screen || die "$(cat -v screen)"
}

failures_score_nothing() {
    export HANGERS=$PWD/hangers
    pretend "blur schedule(static,~8) crash" "blur schedule(dynamic,~8) wrong" \
        "blur schedule(dynamic,~1) hang" "blur schedule(dynamic 0.1" "blur schedule(static, 0.1" \
        "turn own~order 2"
    ends 0 tune "${pretending[@]}" --generations=1 --population=2 \
        --build "! grep -q '^#error this' in.c && { ! grep -q 'c2omp:' in.c || grep -q c2omp_gemm in.c; }"
    local fate
    for fate in crashed "wrong result" stopped "build failed"; do
        grep -q "^trial [0-9]*: $fate;" err || die "no trial says '$fate': $(cat err)"
    done
    contains err "the tuned plan takes 1 s"
    [ "$(sh clock.sh out | head -1)" = "result right" ] || die "a failure has won"
    while read -r pid; do await is_gone "$pid"; done < hangers
}

checks_the_winner_on_other_threads() {
    pretend "blur schedule(dynamic,~1) 0.5"
    ends 0 tune "${pretending[@]}" --generations=1 --population=2 \
        --run "sh clock.sh in.c; [ \"\${OMP_NUM_THREADS:-}\" != 3 ] || ! grep -q 'schedule(dynamic, 1)' in.c"
    contains err "rejected [blur:1 threads schedule=dynamic,1]: on 3 threads, it exits with status 1"
    contains err "the default plan stays"
}

limits_are_kept() {
    pretend "${known_optimum[@]}"
    ends 0 tune "${pretending[@]}" --trials=5 --jobs=3
    [ "$(count_trials)" = 5 ] || die "$(cat err)"
    contains err "disturb each other's times"
    ends 0 tune "${pretending[@]}" --budget=0.001
    contains err "1 trial; --budget allows no more"
}

classic_has_one_bit_for_each_loop() {
    pretend "blur omp~parallel 0.5" "turn omp~parallel 2" "multiply omp~parallel 0.5"
    local options=("${pretending[@]}" --classic --population=6 --generations=3 --mutation-rate=0.2)
    ends 0 tune "${options[@]}" --seed=3 --save-plan=first.plan
    contains err "searching 7 of 7 loops, with one bit each"
    contains err "the best trial took 0.25 s"
    ! grep -E 'simd|gemm|dynamic|own order' out || die "that is no classic plan"
    grep -o '\[.*' err > first
    ends 0 tune "${options[@]}" --seed=3
    grep -o '\[.*' err | cmp - first || exit
    ends 0 tune "${options[@]}" --seed=4 --trials=3
    ! grep -o '\[.*' err | cmp -s - <(head -3 first) || die "the seed changes nothing"
}

# interrupt SIGNAL OPTION... - A trial that hangs sends it.
interrupt() {
    export HANGERS=$PWD/hangers
    pretend "${known_optimum[@]}" "multiply schedule(dynamic,~1) hang"
    mkdir -p tmp
    TMPDIR=$PWD/tmp SIGNAL=$1 sh -c 'TUNER=$$ exec "$@"' sh "$C2OMP" tune "${pretending[@]}" "${@:2}" \
        > out 2> err &
    wait $!
    status=$?
    while read -r pid; do await is_gone "$pid"; done < hangers
}

resumes_after_ctrl_c() {
    interrupt INT -o tuned.c
    [ $status = 130 ] || die "status $status: $(cat err)"
    [ -z "$(ls -A tmp)" ] && [ ! -e tuned.c ] || die "left behind: $(find .)"
    contains err "run the same command with --plan='c2omp.plan'"
    local made
    made=$(count_trials)
    succeeds --kernels=gemm --plan=c2omp.plan in.c
    [ "$(sh clock.sh out | tail -1)" = "seconds 0.5" ] || die "the best so far is lost: $(cat c2omp.plan)"

    printf '%s\n' "${known_optimum[@]}" > rules
    ends 0 tune "${pretending[@]}" --plan=c2omp.plan --save-plan=c2omp.plan
    contains err "and $made from before the interruption"
    contains err "the tuned plan takes 0.5 s"
    lacks c2omp.plan trial
}

# interrupt_when TEST OPTION... - The first run for which the shell's TEST holds sends SIGTERM.
interrupt_when() {
    mkdir -p tmp
    TMPDIR=$PWD/tmp sh -c 'TUNER=$$ exec "$@"' sh "$C2OMP" tune "${pretending[@]}" "${@:2}" \
        --run "if $1; then kill \$TUNER; sleep 60; fi; sh clock.sh in.c" > out 2> err
    [ $? = 143 ] && [ -z "$(ls -A tmp)" ] || die "$(cat err; find tmp)"
}

an_interruption_keeps_the_given_plan() {
    pretend
    printf 'c2omp-plan 1\nblur:1 threads schedule=dynamic,77\ngone:1 serial\n' > my.plan
    interrupt_when "grep -q 'dynamic, 77' in.c" --plan=my.plan --save-plan=my.plan
    contains my.plan "trial "
    contains my.plan "schedule=dynamic,77"
}

an_interruption_saves_no_rejected_plan() {
    pretend "blur schedule(dynamic,~8) 0.5"
    interrupt_when "grep -q '^rejected' '$PWD/err' ||
        { [ \"\${OMP_NUM_THREADS:-}\" = 3 ] && grep -q 'dynamic, 8)' in.c && exit 1; }" \
        --trials=5 --sweep --save-plan=my.plan
    contains err "rejected [blur:1 threads schedule=dynamic,8]"
    lacks my.plan "dynamic,8 "
    contains my.plan " failed"
}

children_die_with_it() {
    interrupt KILL
    [ $status = 137 ] || die "status $status: $(cat err)"
}

profiles_and_speculates() {
    cp "$srcdir/tests/tuning/unproved.c" in.c
    cp "$srcdir/tests/tuning/clock.sh" .
    printf '%s\n' "scatter omp~parallel 0.5" "link_up omp~parallel 0.5" > rules
    local options=(in.c -O0 --threads=2 --rounds=2 --hot=0 --timer=^seconds --run "./a.out; sh clock.sh in.c")
    ends 0 tune "${options[@]}" --trials=2
    grep -qE ' 1 +65535  link_up:1 \(in.c:20\): none$' err || die "$(cat err)"
    lacks err speculation

    ends 0 tune "${options[@]}" --speculate --generations=1 --population=2 --report=report.json \
        --save-plan=my.plan -o tuned.c
    contains err "speculation on scatter:1 gives the original's results"
    contains err "speculation on link_up:1 is rejected: on 2 threads, line 1 of standard output differs"
    [ "$(grep -c 'c2omp: threads, tested, not proved' tuned.c)" = 1 ] || die "$(cat tuned.c)"
    holds '[.loops[] | select(.tested) | .site] == ["scatter:1"]'
    holds '.loops[] | select(.tested) | .reason | test("tested, not proved")'
    holds '.loops[] | select(.site == "link_up:1") | .action == "none"'
    succeeds --plan=my.plan in.c
    cmp out tuned.c || exit

    sed -i 's/i >> 1/i >> 16/' in.c
    "$C2OMP" --plan=my.plan in.c > out 2> err
    contains err "the loop, or what it calls, has changed since the test"
    lacks out "not proved"
    ends 1 tune "${options[@]}" --speculate --ignore=.
    contains err "--speculate judges by results alone"
}

# Sleeping takes the same share of the time on any machine, and jumps must not upset the count.
names_the_serial_limit() {
    cat > in.c << 'END'
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>
static double a[400000];
static int search(int n)
{
    int i = 0;
    do
        if (++i == n) return i;
    while (1);
}
int main(int argc, char **argv)
{
    for (int t = 0; t < 3; t++) {
        for (int i = 0; i < 400000; i++) a[i] = a[i] * 0.5 + t;
        for (int k = 0; k < 10; k++) { if (k == 4) break; nanosleep(&(struct timespec){0, 10000000}, NULL); }
    }
    if (argc > 5)
        for (int i = 0; i < 400000; i++) a[i] = a[i] * a[i];
    printf("%g %d %d\n", a[9], search(7), __LINE__);
}
END
    ends 0 tune in.c -std=c99 --trials=2 --rounds=1 --hot=0
    grep -qE ' 3 +5  main:1.2 \(in.c:16\): none$' err || die "$(cat err)"
    contains err "by Amdahl's law"
    contains err "the serial loop that limits it most is main:1.2 (in.c:16)"
    contains err "searching 4 of 5 loops"
}

bad_input_is_refused() {
    pretend "turn omp wrong"
    fails 2 "would overwrite an input" tune in.c -o in.c
    fails 2 "is not a plan" tune in.c --save-plan=rules
    fails 2 "several need --out-dir" tune in.c other.c
    fails 2 "--population takes a whole number from 2" tune in.c --population=1
    fails 2 "--mutation-rate takes a number from 0 to 1" tune in.c --mutation-rate=nan
    fails 1 "cannot write 'no/such/file'" tune in.c -o no/such/file
    fails 1 "cannot write in 'rules/omp'" tune in.c --out-dir=rules/omp
    ends 1 tune "${pretending[@]}" -o tuned.c
    contains err "the translation fails because of this loop, turn:1"
    [ ! -e tuned.c ] || die "a wrong translation is written"
    : > rules
    ends 1 tune "${pretending[@]}" --run "echo >> '$PWD/in.c'; sh clock.sh in.c"
    contains err "'in.c' has changed since the trials began"
}

check "it finds the known optimum" finds_the_known_optimum
check "it keeps the default against noise" keeps_the_default_against_noise
check "it does not believe a lucky trial" does_not_believe_a_lucky_trial
check "it does not believe a lucky finalist" does_not_believe_a_lucky_finalist
check "every kind of gene is tried" every_kind_of_gene_is_tried
check "trip counts guide the first trial" trip_counts_guide_the_first_trial
check "brief loops get threads together" brief_loops_get_threads_together
check "odd names stay names" odd_names_stay_names
check "failures score nothing" failures_score_nothing
check "it checks the winner on other threads" checks_the_winner_on_other_threads
check "limits are kept" limits_are_kept
check "--classic has one bit for each loop" classic_has_one_bit_for_each_loop
check "it resumes after Ctrl-C" resumes_after_ctrl_c
check "an interruption keeps the given plan" an_interruption_keeps_the_given_plan
check "an interruption saves no rejected plan" an_interruption_saves_no_rejected_plan
check "its children die with it" children_die_with_it
check "it names the serial limit" names_the_serial_limit
check "bad input is refused" bad_input_is_refused
if have script; then
    check "a terminal gets one line of progress" a_terminal_gets_one_line_of_progress
else
    lacking script
fi
if have jq; then
    check "it profiles and speculates" profiles_and_speculates
else
    lacking jq
fi
finish
