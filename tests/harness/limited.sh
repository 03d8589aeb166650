# limited.sh - Runs c2omp under `ulimit`, so that a hang or runaway memory fails a test.
# Source it after common.sh.
# shellcheck shell=bash

# A sanitizer reserves terabytes of addresses, so it cannot start under `ulimit -v`.
if { (ulimit -v 4000000 && "$C2OMP" --version); } &> /dev/null; then
    usual_limits=(-t 60 -v 4000000)
else
    usual_limits=(-t 600)
fi

can_limit_memory() {
    [[ ${usual_limits[*]} = *-v* ]]
}

# limited ARGUMENT... - Leaves the output in `out` and the messages in `said`. LIMITS holds more
# options for ulimit. As in a login shell, the stack's limit of 8 MiB is one that c2omp may raise.
limited() {
    (
        ulimit -c 0 -n 16 -f 200000 "${usual_limits[@]}" && ulimit -S -s 8192 || exit 125
        # shellcheck disable=SC2086
        [ -z "${LIMITS:-}" ] || ulimit $LIMITS || exit 125
        exec "$C2OMP" "$@"
    ) > out 2> said
}

# takes ARGUMENT...
takes() {
    limited "$@" || die "status $?: $(head -c 500 said)"
}

# ends_with_error PATTERN ARGUMENT...
ends_with_error() {
    limited "${@:2}"
    local status=$?
    [ $status = 1 ] || die "status $status instead of 1: $(head -c 500 said)"
    [ ! -s out ] || die "there is output"
    grep -aq -- "$1" said || die "'$1' is not in: $(head -c 500 said)"
}

# refuses WORDS ARGUMENT... - With a line and a column.
refuses() {
    ends_with_error "^[^ ]*:[0-9]*:[0-9]*: error: .*$1" "${@:2}"
}
