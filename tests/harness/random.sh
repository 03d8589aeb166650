# random.sh - What the tests of random programs share. Source it after common.sh.
# A program depends only on its number. The test sets `batch_size`, the number that share a file,
# and defines `test_programs FIRST LAST`. KEEP=FOLDER keeps the files of each batch.
# shellcheck shell=bash

generator=$(dirname "$C2OMP")/tests/generate-loops
[ -z "${KEEP:-}" ] || KEEP=$(absolute "$KEEP")
: > "$scratch/tally"

# must COMMAND... - Shows the start of what a failing command said.
must() {
    timeout 300 "$@" 2> said || die "status $? from: $*"$'\n'"$(head -30 said)" >&2
}

# translate_twice OPTION... - From in.c to out.c and report.json. The second run must change nothing.
translate_twice() {
    must "$C2OMP" "$@" --report=report.json in.c > out.c
    must "$C2OMP" "$@" out.c > again.c
    cmp out.c again.c || die "a second translation changes the output"
}

# run_programs PROGRAM [VARIABLE=VALUE...] - Each random program in it adds a line to `got`.
run_programs() {
    env "${@:2}" timeout 300 "./$1" > got 2> said ||
        die "$(tail -1 got | cut -d: -f1): status $? from $*"$'\n'"$(grep -v ^ran said | head -40)"
}

# must_match LABEL - Names the programs whose lines in `got` are not those in `want`.
must_match() {
    cmp -s want got && return
    diff want got | sed -n "s|^< \(program [0-9]*\):.*|\1: other output from $1|p" | head
    exit 1
}

# agrees PROGRAM [VARIABLE=VALUE...]
agrees() {
    run_programs "$@"
    must_match "$*"
}

test_batch() {
    [ -z "${KEEP:-}" ] || { mkdir -p "$KEEP/$1" && cd "$KEEP/$1"; } || exit
    test_programs "${1%-*}" "${1#*-}"
}

check_batch() {
    check "programs $1" test_batch "$1"
}

# check_ranges RANGE... - Cuts each NUMBER or FIRST-LAST into batches, and tests them.
check_ranges() {
    local range first last end batches=()
    for range; do
        [[ $range =~ ^(0|[1-9][0-9]*)(-[1-9][0-9]*)?$ ]] || { echo "not a range: $range" >&2 && exit 2; }
        for ((first = ${range%-*}, last = ${range#*-}; first <= last; first = end + 1)); do
            end=$((first - first % batch_size + batch_size - 1))
            batches+=("$first-$((end < last ? end : last))")
        done
    done
    in_parallel check_batch "${batches[@]}"
}
