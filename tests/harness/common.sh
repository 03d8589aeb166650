# common.sh - What every shell test starts with: . "$(dirname "$0")/harness/common.sh"
# `make check` sets C2OMP and srcdir. Run by hand, a test uses ./c2omp.
# shellcheck shell=bash

set -u
export LC_ALL=C

srcdir=${srcdir:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
C2OMP=${C2OMP:-$PWD/c2omp}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
: > "$scratch/results"

# Waiting threads must not spin: tests start more of them than there are cores.
export OMP_WAIT_POLICY=passive

# A sanitizer's exit status must differ from that of an input that c2omp refuses.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

# check NAME COMMAND... - One test. COMMAND runs in an empty folder of its own, and what it prints
# is shown only if it fails.
check() {
    local name=$1 folder said
    shift
    folder=$(mktemp -d "$scratch/XXXXXX")
    if said=$(cd "$folder" && "$@" 2>&1 < /dev/null); then
        echo pass >> "$scratch/results"
    else
        echo fail >> "$scratch/results"
        printf 'FAIL: %s\n%s\n' "$name" "$said"
    fi
    rm -rf "$folder"
}

# die MESSAGE - Fails the test that is running.
die() {
    echo "$*"
    exit 1
}

# in_parallel FUNCTION ITEM... - Calls FUNCTION on each item, with one worker per core or JOBS.
in_parallel() {
    local action=$1 jobs=${JOBS:-$(nproc 2> /dev/null || echo 2)} worker i
    shift
    local items=("$@")
    for ((worker = 0; worker < jobs; worker++)); do
        for ((i = worker; i < ${#items[@]}; i += jobs)); do
            "$action" "${items[i]}"
        done &
    done
    wait
}

# lacking WHAT - Notes that tests are left out for want of an optional tool. CI has them all.
lacking() {
    echo "SKIP: the tests that need $1"
    [ "${CI:-}" != true ] || check "$1" die "CI must install it"
}

# Prints the totals and exits; 77 tells automake that nothing ran.
finish() {
    local passed failed
    passed=$(grep -c pass "$scratch/results")
    failed=$(grep -c fail "$scratch/results")
    echo "$passed passed, $failed failed"
    exit $((failed > 0 ? 1 : passed > 0 ? 0 : 77))
}

# A run that tests another build of c2omp need not compile the same translations again.
runs_outputs() {
    [ -z "${TRANSLATE_ONLY:-}" ]
}

# THOROUGH=only follows a run of `make check`, whose slow parts it need not repeat.
runs_the_usual() {
    [ "${THOROUGH:-}" != only ]
}

have() {
    command -v "$1" > /dev/null
}

# headers KEY FILE - The text after each `// KEY:` in FILE, one per line.
headers() {
    tr -d '\r\000' < "$2" | sed -n "s|.*// $1: *||p" | sed 's| *\(\*/\)\{0,1\} *$||'
}

# header KEY FILE - The first of them.
header() {
    headers "$@" | sed -n 1p
}

# absolute PATH... - One per line.
absolute() {
    local path
    for path; do
        [[ $path = /* ]] || path=$PWD/$path
        echo "$path"
    done
}

# Prints the name of a clang that links OpenMP programs: CLANG, or the first that is installed.
find_clang() {
    local clang
    for clang in ${CLANG:-clang $(compgen -c clang- | grep -E '^clang-[0-9]+$' | sort -ru)}; do
        if echo 'int main(void) { return 0; }' |
            "$clang" -fopenmp -x c - -o "$scratch/probe" 2> /dev/null; then
            echo "$clang"
            return
        fi
    done
    return 1
}

# find_archer CLANG - Prints the library that teaches ThreadSanitizer how OpenMP orders accesses.
find_archer() {
    local library
    library=$("$1" -print-resource-dir)/../../libarcher.so
    [ -e "$library" ] && echo 'int main(void) { return 0; }' |
        "$1" -fsanitize=thread -x c - -o "$scratch/probe" 2> /dev/null &&
        "$scratch/probe" 2> /dev/null && echo "$library"
}
