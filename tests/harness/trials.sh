# trials.sh - For tests of `c2omp verify` and `c2omp tune`. Source it after command.sh.
# Their times are made up by tests/tuning/clock.sh, so no result depends on the machine's speed.
# shellcheck shell=bash

unset OMP_NUM_THREADS CC CFLAGS

# measures COMMAND ARGUMENT... - With its scratch folder in ./tmp, which it must leave empty. Its
# standard output is in `out`, its standard error in `err` and its status in $status.
measures() {
    mkdir -p tmp
    TMPDIR=$PWD/tmp "$C2OMP" "$@" > out 2> err
    status=$?
    [ -z "$(ls -A tmp)" ] || die "left behind: $(find tmp)"
}

# ends STATUS COMMAND ARGUMENT...
ends() {
    local wanted=$1
    shift
    measures "$@"
    [ $status = "$wanted" ] || die "status $status instead of $wanted for $*: $(cat out err)"
    [ "$wanted" = 0 ] || [ ! -s out ] || die "output despite the failure of $*"
}

lacks() {
    ! grep -F -- "$2" "$1" || die "'$2' is in: $(cat "$1")"
}

# pretend RULE... - Makes in.c, and sets $pretending to options with which nothing is compiled, and
# the time of a run follows from its text by these rules of clock.sh. ./builds lists each build.
pretend() {
    cp "$srcdir/tests/tuning/nests.c" in.c
    cp "$srcdir/tests/tuning/clock.sh" .
    printf '%s\n' "$@" > rules
    pretending=(in.c --kernels=gemm --threads=2 --rounds=3 --timer=^seconds --run "exec sh clock.sh in.c"
        --build "! grep -q '^#error this' in.c && cksum < in.c >> '$PWD/builds'")
}

# await COMMAND... - Until it succeeds, for at most a minute.
await() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" 2> /dev/null && return
        sleep 0.05
    done
    die "waited in vain for: $*"
}

# is_gone PID - A zombie that waits for its new parent counts as gone.
is_gone() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}
