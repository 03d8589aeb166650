#!/bin/bash
# plans.sh - --save-plan and --plan.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

write_input() {
    cat > in.c << 'END'
double a[900][900], b[900][900], c[900][900], last;
void scale(void)
{
    for (int i = 0; i < 900; i++)
        for (int j = 0; j < 900; j++)
            a[i][j] = 2 * b[i][j] + 1;
}
void transpose(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[i][j] = b[j][i];
}
void multiply(void)
{
    for (int i = 0; i < 900; i++)
        for (int j = 0; j < 900; j++)
            for (int k = 0; k < 900; k++)
                c[i][j] += a[i][k] * b[k][j];
}
int keep_last(int n, const double *x, double *y)
{
    int k = 0;
    for (int i = 0; i < n; i++)
        y[k++] = x[i] * x[i];
    return k;
}
END
}

# plan LINE... - Writes my.plan.
plan() {
    printf '%s\n' "c2omp-plan 1" "$@" > my.plan
}

# action_is SITE ACTION
action_is() {
    holds ".loops[] | select(.site == \"$1\") | .action == \"$2\""
}

# warns TEXT - In the translation of in.c by my.plan.
warns() {
    "$C2OMP" --plan=my.plan --report=report.json in.c > out 2> err || die "status $?: $(cat err)"
    contains err "$1"
}

replay_gives_the_same() {
    succeeds --save-plan=my.plan "$1" -o first.c
    succeeds --plan=my.plan --save-plan=again.plan "$1"
    cmp first.c out && cmp my.plan again.plan
}

# Bisection and the classic search rest on this, so every kind of change must obey a plan.
serial_plan_changes_nothing() {
    succeeds --report=report.json "$1"
    plan "$(jq -r '.loops[].site + " serial order=written unfused"' report.json)"
    succeeds --plan=my.plan "$1"
    # OpenACC directives still become comments, on the same lines.
    diff <(sed 's|^#pragma acc.*||' "$1") <(sed 's|^ */\* acc .*||' out)
}

each_setting_takes_effect() {
    write_input
    plan "scale:1 threads schedule=dynamic,7 # a comment" "multiply:1 threads" \
        "transpose:1 threads order=written"
    succeeds --plan=my.plan --save-plan=my.plan --report=report.json in.c -o first.c
    contains first.c "schedule(dynamic, 7)"
    holds '[.loops[] | select(.action == "kernel" or .restructured)] == []'
    holds '.loops[] | select(.site == "multiply:1") | .reason | test("the plan does not take")'
    succeeds --plan my.plan < in.c
    cmp first.c out || exit

    plan "scale:1 serial" "scale:1.1 threads min-work=0"
    succeeds --plan=my.plan --report=report.json in.c
    action_is scale:1 none
    action_is scale:1.1 threads
    holds '.loops[0].reason | test("the plan says so")'

    succeeds in.c -o usual.c
    plan "transpose:1 auto order=new caches=25%"
    succeeds --plan=my.plan --report=report.json in.c
    holds '.loops[] | select(.site == "transpose:1") | .restructured'
    ! cmp -s usual.c out || die "the tiles are the same"
}

survives_edits_elsewhere() {
    write_input
    plan "scale:1 threads schedule=dynamic,7"
    succeeds --plan=my.plan --save-plan=my.plan in.c
    sed -i '3a for (int k = 0; k < 9; k++) last += k;' in.c
    sed -i '1a /* a new comment */ int other;' in.c
    sed -i 's|= 2 \* b|= 2*/* twice */b|' in.c
    mkdir moved && mv in.c moved/renamed.c
    succeeds --plan=my.plan moved/renamed.c
    contains out "schedule(dynamic, 7)"
}

stale_entries_are_skipped() {
    write_input
    plan "scale:1 threads schedule=dynamic,7" "multiply:1 serial"
    succeeds --plan=my.plan --save-plan=my.plan in.c
    sed -i 's/= 2 \* b/= 3 * b/; s/transpose/turn/' in.c
    warns "my.plan:4:1: warning: the plan's entry for scale:1 is skipped: the loop has changed"
    contains err "transpose:1 is skipped: there is no such loop"
    ! grep "dynamic, 7" out || die "a stale entry is used"
    action_is scale:1 threads
    action_is multiply:1 none
}

# The loop's own text stays the same, so only the proof can tell.
legality_is_checked_again() {
    cat > in.c << 'END'
#define STEP (i - i)
double a[1000001];
void f(void) { for (int i = 0; i < 1000000; i++) a[i] = a[i + STEP] * a[i]; }
END
    succeeds --save-plan=my.plan in.c
    contains out "omp parallel"
    sed -i 's/(i - i)/(-i \/ 2)/' in.c
    warns "it cannot take 'threads"
    action_is f:1 none

    write_input
    plan "keep_last:1 threads schedule=dynamic"
    warns "it cannot take that schedule"
    ! grep "linear.*dynamic" out || die "clang would lose the last value"
}

files_are_told_apart() {
    mkdir "a b" c
    echo 'double a[900000]; static void f(void) { for (int i = 0; i < 900000; i++) a[i] *= i; }' |
        sed 's/^/static /' | tee 'a b/#"x.c' > c/x.c
    plan 'file "a b/#""x.c"' "f:1 serial" "file c/x.c" "f:1 threads schedule=static,3"
    succeeds --plan=my.plan --save-plan=my.plan --out-dir omp 'a b/#"x.c' c/x.c
    cmp 'a b/#"x.c' 'omp/a b/#"x.c' || exit
    succeeds --plan=my.plan "$PWD/c/x.c"
    contains out "schedule(static, 3)"
    succeeds --plan=my.plan 'a b/#"x.c'
    cmp 'a b/#"x.c' out
}

# Without the plan, these lines are too few to go in step.
least_work_reaches_lines() {
    cp "$srcdir/tests/cases/lines/branches.c" in.c
    succeeds --min-work=0 --save-plan=eager.plan in.c
    grep lines-in-step eager.plan > wanted || die "no lines go in step"
    plan "$(sed 's/ text=/ min-work=0&/' wanted)"
    succeeds --plan=my.plan --save-plan=again.plan in.c
    [ "$(grep -c lines-in-step again.plan)" = "$(wc -l < wanted)" ] || die "$(cat again.plan)"
    succeeds --save-plan=usual.plan in.c
    [ "$(grep -c lines-in-step usual.plan)" -lt "$(wc -l < wanted)" ] || die "the plan was not needed"
}

bad_plans_are_refused() {
    write_input
    fails 1 "cannot read 'none'" --plan=none in.c
    fails 1 "in.c:1:1: error: 'in.c' is not a plan" --plan=in.c in.c
    : > my.plan
    fails 1 "is not a plan" --plan=my.plan in.c
    echo "c2omp-plan 2" > my.plan
    fails 1 "my.plan:1:12: error: this c2omp reads only plans of version 1" --plan=my.plan in.c
    local line
    for line in "scale:1" "scale threads" "scale:1 threads schedule=guided" "scale:1 threads fast" \
        "scale:1 threads schedule=static,0" "scale:1 auto caches=25" "scale:1 auto order=" \
        "scale:1 auto text=xyz" "scale:1 auto min-work=-1" "scale:1 threads tested" "trial 1 2"; do
        plan "$line"
        fails 1 "my.plan:2:" --plan=my.plan in.c
    done
}

only_plans_are_overwritten() {
    write_input
    echo notes > notes.txt
    fails 2 "'in.c' is not a plan" --save-plan=in.c in.c
    fails 2 "'notes.txt' is not a plan" --save-plan notes.txt in.c
    fails 2 "a file of its own" --save-plan=x -o x in.c
    fails 2 "--save-plan needs the plan" --save-plan=x --dump=ast in.c
    only_files err in.c notes.txt out
}

for file in "$srcdir"/examples/*.c "$srcdir"/bench/programs/{passes,columns,sampling,ranking,plate}.c; do
    check "replay of $(basename "$file")" replay_gives_the_same "$file"
done
if have jq; then
    for file in "$srcdir"/bench/programs/*.c; do
        check "a serial plan for $(basename "$file")" serial_plan_changes_nothing "$file"
    done
    check "each setting takes effect" each_setting_takes_effect
    check "stale entries are skipped" stale_entries_are_skipped
    check "legality is checked again" legality_is_checked_again
else
    lacking jq
fi
check "a plan survives edits elsewhere" survives_edits_elsewhere
check "the least work reaches lines in step" least_work_reaches_lines
check "files are told apart" files_are_told_apart
check "bad plans are refused" bad_plans_are_refused
check "only plans are overwritten" only_plans_are_overwritten
finish
