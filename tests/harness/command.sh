# command.sh - Runs c2omp and checks its status, messages and files. Source it after common.sh.
# shellcheck shell=bash

# The loop on line 4 is parallel, and the one on line 6 is not.
two_loops() {
    cat << 'END'
double a[100000], b[100000];
void step(void)
{
    for (int i = 0; i < 100000; i++)
        a[i] = b[i] * b[i] + i;
    for (int i = 1; i < 100000; i++)
        a[i] = a[i - 1] * b[i];
}
END
}

contains() {
    grep -qF -- "$2" "$1" || die "no '$2' in: $(cat "$1")"
}

# succeeds ARGUMENT... - Silently, with standard output in `out`.
succeeds() {
    "$C2OMP" "$@" > out 2> err || die "status $? for $*: $(cat err)"
    [ ! -s err ] || die "not silent for $*: $(cat err)"
}

# fails STATUS TEXT ARGUMENT... - With TEXT in the message, and no output.
fails() {
    local wanted=$1 text=$2 status
    shift 2
    "$C2OMP" "$@" > out 2> err
    status=$?
    [ $status -eq "$wanted" ] || die "status $status instead of $wanted for $*: $(cat err)"
    [ ! -s out ] || die "output despite the failure of $*"
    contains err "$text"
}

only_files() {
    [ "$(echo *)" = "$*" ] || die "the files are $(echo *) instead of $*"
}

# holds FILTER - Of report.json.
holds() {
    jq -e "$1" report.json > /dev/null || die "$1 is false of $(cat report.json)"
}

# says TEXT ARGUMENT... - In its explanation of in.c.
says() {
    local text=$1
    shift
    "$C2OMP" --explain --min-work=0 "$@" in.c > out 2> err || die "status $?: $(cat err)"
    contains err "$text"
}
