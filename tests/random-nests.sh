#!/bin/bash
# random-nests.sh [NUMBER | FIRST-LAST]... - Random loop nests compute the same when they are
# restructured at random, and every kind of restructuring really runs.
# docs/testing.md describes the checks, and KEEP, MOVES and THOROUGH.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/random.sh"

here=$srcdir/tests/random/restructured

# A batch of programs shares a file, and with it one of these settings.
batch_size=100
settings=("unsigned fast" "double exact" "double fast" "float exact" "double reproducible")
thorough_batches=21 # one in so many also goes through the sanitizers and the warnings
deep_moves=blocks,time,split # fit only a whole nest, so some batches are theirs alone

# The moves, and what finishes them. instrument.awk knows each by these names.
features=(distribute fuse interchange split tile lanes jam gather blocks time wavefront diagonal
    windows turns helpers interruptions stretch expansion packing write-back sums threads simd)

# harness_for TYPE - The harness is compiled once for each type, when it is first needed.
harness_for() {
    [ -e "$scratch/$1.o" ] ||
        { must "$clang" -O2 "-DELEMENT=$1" -c "$here/harness.c" && mv harness.o "$scratch/$1.o"; }
}

# prepare FIRST LAST - Writes in.c, and sets `batch`, `type`, `cflags` and `options`.
prepare() {
    local fp dialect='' moves=${MOVES:-}
    batch=$(($1 / batch_size))
    read -r type fp <<< "${settings[batch % ${#settings[@]}]}"
    [[ $type = unsigned || $fp = exact ]] || export INEXACT=1
    cflags=(-I "$here")
    ((batch % 4 != 1)) || { dialect=@+c89@ && cflags+=(-std=c89); }
    ((batch % 9 != 3)) || { dialect+=@+deep@ && moves=${moves:-$deep_moves}; }
    ((batch % 9 != 4)) || { dialect+=@+stepped@ && moves=${moves:-time}; }
    if ((batch % 7 == 2)); then
        cflags+=("-DELEMENT=$type") && : > in.c
    else
        echo "#define ELEMENT $type" > in.c
    fi
    printf 'dialect:\n  1 %s\n' "$dialect" > dialect.txt
    must "$generator" original "$type" "$1" "$2" dialect.txt "$here"/*.txt >> in.c
    options=("${cflags[@]}" "--fp=$fp" --min-work=0 --kernels=none "--force-restructure=$batch"
        ${moves:+"--restructure=$moves"})
    cflags+=(-ffp-contract=off "-DNINE=$((9 + batch % 3))")
}

# nearly_agrees PROGRAM [VARIABLE=VALUE...] - Digests of bits must be equal, and sums nearly so.
nearly_agrees() {
    run_programs "$@"
    awk -v label="$*" 'NR == FNR { want[FNR] = $0; next }
        { count = split(want[FNR], old); is_same = count == NF
          for (i = 3; i <= count; i++)
              is_same = is_same && (old[i] "" == $i "" ||
                                    (old[i] $i) !~ /x/ && (old[i] - $i) ^ 2 < 1e-14) }
        !is_same { print $1, $2, "other output from", label; has_failed = 1 }
        END { exit has_failed || 2 * FNR != NR }' want got || exit
}

run_translation() {
    awk -v tally=tally -f "$here/instrument.awk" out.c > noting.c
    must gcc -w "${cflags[@]}" -fopenmp noting.c "$scratch/$type.o" "$scratch/backwards.o" \
        -Wl,--wrap=GOMP_parallel,--wrap=GOMP_barrier -o translated -lm
    nearly_agrees translated OMP_NUM_THREADS=3 BACKWARDS=1
    nearly_agrees translated OMP_NUM_THREADS=1
    sort -u said | cat - tally >> "$scratch/tally"
}

# warnings_of COMPILER FILE - Each program's kinds of warning. gcc takes the tiny buffers of
# forced tiles apart, and may then lose sight of where they are filled.
warnings_of() {
    must "$1" "${cflags[@]}" -O2 -Wall -Wextra -Wno-unused-parameter -fopenmp -c "$2" -o "$2.o"
    awk -F '[: ]' 'NR == FNR { if (/^\/\* program/) number = $3; program[FNR] = number; next }
        /warning:/ && !/_tile.*may be used uninit/ { print "program", program[$2] ":", $NF }' \
        "$2" said | sort -u
}

# SIMD pragmas take effect only in optimized code.
run_optimized() {
    local compiler
    for compiler in gcc "$clang"; do
        warnings_of "$compiler" in.c > old-warnings
        warnings_of "$compiler" out.c | comm -13 old-warnings - > new-warnings
        [ ! -s new-warnings ] || die "new warnings from $compiler:"$'\n'"$(head new-warnings)"
        must "$compiler" -fopenmp out.c.o "$scratch/$type.o" -o optimized -lm
        nearly_agrees optimized OMP_NUM_THREADS=2
    done
}

run_sanitizers() {
    must "$clang" -w "${cflags[@]}" -g -fopenmp -fsanitize=address,undefined \
        -fno-sanitize-recover=all out.c "$scratch/$type.o" -o sanitized -lm
    nearly_agrees sanitized OMP_NUM_THREADS=5 ASAN_OPTIONS=detect_leaks=0
    must "$clang" -w "${cflags[@]}" -g -fopenmp -fsanitize=thread out.c "$scratch/$type.o" \
        -o race-check -lm
    nearly_agrees race-check OMP_NUM_THREADS=4 OMP_TOOL_LIBRARIES="$archer" \
        TSAN_OPTIONS=ignore_noninstrumented_modules=1
}

# test_programs FIRST LAST
test_programs() {
    prepare "$1" "$2"
    translate_twice "${options[@]}"
    runs_outputs || return 0

    harness_for "$type"
    must "$clang" -w "${cflags[@]}" in.c "$scratch/$type.o" -o original -lm
    must ./original > want
    : > tally
    run_translation
    seq "$1" "$2" | sed 's/.*/ran & programs\nemitted & programs/' >> "$scratch/tally"
    if [ -n "${THOROUGH:-}" ] || ((batch % thorough_batches == thorough_batches - 1)); then
        run_optimized
        run_sanitizers
    fi
}

# Each line of the tally is `emitted` or `ran`, a number, and the features of one nest.
count_features() {
    awk '{ for (i = 3; i <= NF; i++) { count[$1, $i]++; seen[$i] } }
         END { for (name in seen)
                   printf "%-12s %6d emitted %6d ran\n", name, count["emitted", name],
                          count["ran", name] }' "$scratch/tally" | sort
}

every_feature_ran() {
    local feature
    for feature in "${features[@]}"; do
        grep -Eq "^ran .* $feature( |$)" "$scratch/tally" || die "no nest ran with: $feature"
    done
}

if ! { have gcc && clang=$(find_clang) && archer=$(find_archer "$clang"); }; then
    lacking "gcc, clang, ThreadSanitizer and Archer"
    finish
fi

is_quick=$(($# == 0))
((!is_quick)) || set -- 0-349 400-459 2000-2009
check "the runtime builds" must gcc -O2 -c "$here/../runtime/backwards.c" -o "$scratch/backwards.o"
check_ranges "$@"
if [ -z "${MOVES:-}" ] && runs_outputs &&
    ((is_quick || $(grep -c '^ran .* programs$' "$scratch/tally") >= 2000)); then
    check "every kind of restructuring ran" every_feature_ran
fi
count_features
finish
