#!/bin/bash
# corpus.sh [--all] [torture] [csmith] [stb] [zlib] - c2omp on other people's C, as Debian ships it.
# Without --all, torture and csmith are samples drawn from SEED. A program that gcc itself does not
# build, or that fails or runs too long, is left out.
. "$(dirname "$0")/harness/common.sh"

seed=${SEED:-1} torture_count=40 csmith_count=5 compile_seconds=2
if [ "${1:-}" = --all ]; then
    torture_count=1000000 csmith_count=360 compile_seconds=300
    shift
fi

# note FACT - Adds to the tally of the corpus at hand.
note() {
    echo "$*" >> "$scratch/$corpus.notes"
}

count() {
    grep -c "^$1" "$scratch/$corpus.notes"
}

# behaviour SLACK GCC-ARGUMENT... - Prints what the program prints; fails if it does. The limits,
# times SLACK, are on processor time, so that a busy machine gives the same answer.
behaviour() {
    runs_outputs || return 0
    (ulimit -t $(($1 * compile_seconds)) && gcc -w -O1 "${@:2}" -o program -lm) &&
        (ulimit -t $(($1 * 2)) && OMP_NUM_THREADS=3 timeout 600 ./program)
}

# translate FILE OPTION... - Makes out.c; fails only if c2omp refuses the file in good order.
translate() {
    local loops
    timeout 120 "$C2OMP" --min-work=0 --report=report.json "${@:2}" "$1" > out.c
    case $? in
    0) note translated ;;
    1) return 1 ;;
    *) die "c2omp crashed or hung" ;;
    esac
    jq -r '.loops[] | "loop \(.action) \(.line)"' report.json > loops || die "bad report"
    cat loops >> "$scratch/$corpus.notes"
    loops=$(awk '$2 != "none" { printf "%d ", $3 }' loops)
    if [ -z "$loops" ]; then
        cmp "$1" out.c || die "no loop is transformed, yet the file is changed"
    else
        diff -a "$1" out.c |
            awk -v loops="$loops" -f "$srcdir/tests/harness/edits-only.awk" "$1" out.c - || exit
    fi
}

# check_program FILE OPTION... - For a program that runs. --pretty has an allowance; see summarize.
check_program() {
    behaviour 1 "$@" > want || return 0
    note usable
    if timeout 120 "$C2OMP" --pretty "${@:2}" "$1" > pretty.c &&
        behaviour 10 pretty.c "${@:2}" > got && cmp want got; then
        note pretty
    else
        note "unpretty $name"
    fi
    if translate "$@" && ! cmp -s "$1" out.c; then
        behaviour 30 -fopenmp out.c "${@:2}" > got && cmp want got || die "the result differs"
    fi
    note passed
}

# check_library FILE OPTION... - For code that is only compiled.
check_library() {
    gcc -w -fsyntax-only -x c "$@" || return 0
    note usable
    translate "$@" || die "c2omp refuses it"
    ! runs_outputs || gcc -w -fopenmp -c out.c "${@:2}" || die "the output does not compile"
    note passed
}

# sample COUNT - Picks lines of standard input, the same ones on every machine.
sample() {
    awk -v state="$seed" '{ state = (state * 48271 + 11) % 2147483647; print state, $0 }' |
        sort -n | awk -v count="$1" 'NR <= count { print $2 }'
}

one_torture() {
    name=$(basename "$1")
    check "torture $name" check_program "$1" -I"$(dirname "$1")"
}

run_torture() {
    local archives=(/usr/src/gcc-*/gcc-*.tar.xz) folder=gcc/testsuite/gcc.c-torture/execute files
    [ -e "${archives[0]}" ] || { lacking "gcc's sources (gcc-12-source)"; return; }
    tar -xJf "${archives[0]}" -C "$scratch" --strip-components=1 --wildcards "*/$folder"
    mapfile -t files < <(printf '%s\n' "$scratch/$folder"/*.c | sample $torture_count)
    in_parallel one_torture "${files[@]}"
}

check_csmith() {
    csmith --seed "$1" -o random.c || die "csmith failed"
    check_program random.c -I/usr/include/csmith
}

one_csmith() {
    name="--seed $1"
    check "csmith $name" check_csmith "$1"
}

run_csmith() {
    have csmith && [ -d /usr/include/csmith ] || { lacking "csmith and libcsmith-dev"; return; }
    # shellcheck disable=SC2046 # one word per seed
    in_parallel one_csmith $(seq "$seed" $((seed + csmith_count - 1)))
}

# Some of the libraries compile only once their user has made a few choices.
one_stb() {
    local options=(-I/usr/include/stb -include stdio.h -include stdlib.h -include string.h
        -DSTBCC_GRID_COUNT_X_LOG2=8 -DSTBCC_GRID_COUNT_Y_LOG2=8 -DSTBVOX_CONFIG_MODE=0)
    local macro
    for macro in $(grep -aE '^ *# *if' "$1" | grep -oE 'STB[A-Z_0-9]*_IMPLEMENTATION' | sort -u); do
        grep -aqE "^ *# *(ifdef +|if +defined *\(?)$macro" "$1" && options+=("-D$macro")
    done
    check "$1" check_library "$1" "${options[@]}"
}

run_stb() {
    [ -d /usr/include/stb ] || { lacking libstb-dev; return; }
    in_parallel one_stb /usr/include/stb/*.h
}

one_zlib() {
    check "$1" check_library "$1" -I"$(dirname "$1")"
}

run_zlib() {
    local files=(/usr/share/doc/zlib1g-dev/examples/*.c)
    [ -e "${files[0]}" ] || { lacking "the examples of zlib1g-dev"; return; }
    in_parallel one_zlib "${files[@]}"
}

summarize() {
    local usable loops
    usable=$(count usable)
    loops=$(count loop)
    echo "$corpus: $(count passed) of $usable pass, $(count translated) translated;" \
        "$((loops - $(count 'loop none') - $(count 'loop nested'))) of $loops loops transformed"
    if [ $(($(count pretty) + $(count unpretty))) -gt 0 ]; then
        echo "$corpus: $(count pretty) of $usable pass after --pretty"
        sed -n "s/^unpretty/$corpus: not after --pretty:/p" "$scratch/$corpus.notes"
        check "$corpus: 99% pass after --pretty" \
            test $((100 * $(count pretty))) -ge $((99 * usable))
    fi
}

if ! have gcc || ! have jq; then
    lacking "gcc and jq"
    finish
fi
# shellcheck disable=SC2086 # one word per corpus
[ $# -gt 0 ] || set -- ${CORPORA:-torture csmith stb zlib}
ulimit -c 0
for corpus; do
    declare -F "run_$corpus" > /dev/null || die "there is no corpus named $corpus"
    : > "$scratch/$corpus.notes"
    "run_$corpus"
    [ ! -s "$scratch/$corpus.notes" ] || summarize
done
finish
