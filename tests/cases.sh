#!/bin/bash
# cases.sh [--slow] [FILE.c | FOLDER]... - Translate, compile and run cases; hold c2omp to its promises.
# docs/testing.md lists the promises, and the marks that a case may carry.
# shellcheck disable=SC2086 # $flags and $config are several words
. "$(dirname "$0")/harness/common.sh"

# Without fused multiply-adds, a result does not depend on the instruction set.
cflags=(-O2 -ffp-contract=off -Wall -Wextra)
slow_folders="apps kernels lines regions restructured running sampling stencils transforms"

# build NAME COMPILER ARGUMENT... - Makes the program NAME, and the list NAME.warnings.
build() {
    local name=$1
    shift
    timeout 120 "$@" -o "$name" -lm $linker 2> "$name.log" || return
    sed -n 's/.*warning: .*\[\(-W[^]]*\)\]$/\1/p' "$name.log" | sort > "$name.warnings"
}

must_build() {
    build "$@" || die "this does not build: ${*:2}"$'\n'"$(head -20 "$1.log")"
}

# run NAME [VARIABLE=VALUE...] - Leaves the output and the exit status in NAME.out.
run() {
    local name=$1
    shift
    env "$@" timeout 120 "./$name" > "$name.out" 2> "$name.err"
    echo "exit status $?" >> "$name.out"
}

# must_have_agreed ORIGINAL NAME [VARIABLE=VALUE...]
must_have_agreed() {
    if [ "$fp" = exact ]; then
        diff "$1.out" "$2.out" || die "$mode: $2 ${*:3} is not exact"$'\n'"$(head -40 "$2.err")"
    fi
    awk -v tolerance="${tolerance:-1e-9}" -f "$srcdir/tests/harness/same-output.awk" \
        "$1.out" "$2.out" || die "$mode: $2 ${*:3} behaves differently"$'\n'"$(head -40 "$2.err")"
}

must_agree() {
    run "${@:2}"
    must_have_agreed "$@"
}

must_not_warn_more() {
    local new
    new=$(comm -13 "$1.warnings" "$2.warnings" | head -1)
    [ -z "$new" ] || die "$mode: $2 draws a new warning: $(grep -F -e "[$new]" "$2.log")"
}

must_not_depend_on_threads() {
    run with-openmp OMP_NUM_THREADS=1
    diff with-openmp.out 2.out && diff 2.out 5.out || die "$mode: the bits depend on the threads"
}

check_with_gcc() {
    local config=$1 original=original${1:+-also} threads
    if [ ! -e $original ]; then
        must_build $original gcc "${cflags[@]}" $flags $config in/*.c
        run $original
    fi
    runs_the_usual || return 0
    must_build with-openmp gcc "${cflags[@]}" -fopenmp $flags $config out/*.c
    must_not_warn_more $original with-openmp
    for threads in 2 5; do
        must_agree $original with-openmp OMP_NUM_THREADS=$threads OMP_DISPLAY_AFFINITY=true \
            OMP_AFFINITY_FORMAT='team of %N'
        cat with-openmp.err >> teams
        cp with-openmp.out $threads.out
    done
    [ "$fp" != reproducible ] || must_not_depend_on_threads
    must_build without-openmp gcc "${cflags[@]}" -O0 $flags $config out/*.c
    must_agree $original without-openmp
}

# Clang builds the original only where that may excuse something: a warning, another result than
# gcc's, or an extension that only gcc has.
check_with_clang() {
    local original=original is_built=true
    build with-clang "$clang" "${cflags[@]}" -fopenmp $flags out/*.c || is_built=false
    run with-clang OMP_NUM_THREADS=3
    if ! $is_built || [ -s with-clang.warnings ] || ! cmp -s original.out with-clang.out; then
        original=clang-original
        [ -e $original ] || build $original "$clang" "${cflags[@]}" $flags in/*.c || return 0
        $is_built || die "$mode: clang does not build it"$'\n'"$(head -20 with-clang.log)"
        run $original
        must_not_warn_more $original with-clang
        must_have_agreed $original with-clang OMP_NUM_THREADS=3
    fi

    # Above -O1, vector code hides races. The detector exits with 66 when it finds one.
    [ -n "$archer" ] && [ "$mode" = --min-work=0 ] || return 0
    must_build race-check "$clang" -O1 -g -ffp-contract=off -fopenmp -fsanitize=thread $flags \
        out/*.c
    must_agree $original race-check OMP_NUM_THREADS=4 OMP_TOOL_LIBRARIES="$archer" \
        TSAN_OPTIONS=ignore_noninstrumented_modules=1
}

check_marks() {
    local unmet
    grep -aHnoE 'expect: (parallel|serial|kernel|no-kernel|pipeline|asserted|untouched)' in/*.c > expected ||
        return 0
    unmet=$(jq -r --arg mode "$mode" --rawfile marks expected -f "$srcdir/tests/harness/marks.jq" \
        report.json) || die "bad report"
    [ -z "$unmet" ] || die "$unmet"
}

# These marks speak of all the translations together, which are in reports.json.
check_restructuring_marks() {
    local unmet
    grep -anoE 'expect: (restructured|not) "[^"]*"' marks > expected || return 0
    unmet=$(jq -rs --rawfile marks expected -f "$srcdir/tests/harness/restructured.jq" \
        reports.json) || die "bad report"
    [ -z "$unmet" ] || die "$unmet"
}

# translate FROM TO [OPTION...] - The folders hold a program each. One file goes through the filter.
translate() {
    local options=("${@:3}" $own_options ${fp:+"--fp=$fp"} ${rules:+"--rules=$srcdir/tests/$rules"} $flags)
    rm -rf "$2"
    cp -R "$1" "$2"
    if [ -e "$1/in.c" ]; then
        "$C2OMP" "${options[@]}" < "$1/in.c" > "$2/in.c"
    else
        rm "$2"/*.c
        (cd "$1" && "$C2OMP" "${options[@]}" --out-dir "../$2" -- *.c)
    fi
}

# Outputs with kernels or new orders are slow to compile, and .ci/run goes through them thoroughly.
is_clangs_turn() {
    [ -n "$clang" ] || return
    [[ -n ${THOROUGH:-} || ($mode = --min-work=0 && " $slow_folders " != *" $folder_of_case "*) ]]
}

# check_translation [OPTION]
check_translation() {
    mode=${1:-default thresholds}
    [ -z "$own_options" ] || echo "with $own_options"
    translate in out "$@" --report="$PWD/report.json" || die "$mode: c2omp failed"
    check_marks
    translate out again "$@" || die "$mode: c2omp refuses its own output"
    diff -ru out again || die "$mode: a second translation changes the output"

    if runs_outputs && ! diff -r out in &> /dev/null && ! diff -r out checked &> /dev/null; then
        check_with_gcc ''
        [ -z "$also_build" ] || check_with_gcc "$also_build"
        ! is_clangs_turn || check_with_clang
        rm -rf checked
        cp -R out checked
    fi
}

# Translates with $own_options. Forced moves take no notice of thresholds.
check_options() {
    check_translation --min-work=0
    ! runs_outputs || ! runs_the_usual || check_what_ran
    [[ $own_options = *--force-restructure* ]] || check_translation
}

check_what_ran() {
    if grep -aq -E 'expect: (parallel|pipeline|asserted)' marks; then
        grep -aq 'team of [2-9]' teams || die "the report claims threads, but none ran"
    fi
    local kernel
    for kernel in $(header must-run marks); do
        grep -aqx "ran $kernel" teams || die "the kernel $kernel never ran"
    done
}

check_valid() {
    folder_of_case=$(basename "$(dirname "$1")")
    mkdir in
    if [ -d "$1" ]; then
        cp "$1"/* in
    else
        cp "$1" in/in.c
    fi
    chmod u+w in/*
    cat in/*.c > marks
    flags=$(header flags marks)
    also_build=$(header also-build marks)
    tolerance=$(header tolerance marks)
    fp=$(header fp marks)
    rules=$(header rules marks)
    while read -r -u 3 own_options; do
        check_options
        cat report.json >> reports.json
    done 3< <(headers options marks | grep . || echo)
    check_restructuring_marks
}

# The message quotes the input, so the expected words are first taken out of that.
check_invalid() {
    local line words status
    line=$(header error-line "$2")
    words=$(header error-word "$2")
    sed 's|// error-word:.*|//|' "$1" | "$C2OMP" > out.c 2> said
    status=$?
    cat said
    [ $status = 1 ] || die "wanted exit status 1, got $status"
    [ ! -s out.c ] || die "wanted no output"
    grep -aE 'error|note' said > message
    [ "$line" = any ] || grep -aq ":$line:" message || die "wanted line $line"
    grep -aqiF -e "${words//|/$'\n'}" message || die "wanted one of these words: $words"
}

check_case() {
    local marks=${1%.c}.expect
    [ -e "$marks" ] || marks=$1
    if [ -f "$marks" ] && [ -n "$(header error-line "$marks")" ]; then
        check "${1#"$srcdir"/}" check_invalid "$1" "$marks"
    else
        check "${1#"$srcdir"/}" check_valid "$1"
    fi
}

if ! have gcc || ! have jq; then
    lacking "gcc and jq"
    finish
fi
linker= # gold links ThreadSanitizer in half the time
! gcc -fuse-ld=gold -x c - -o "$scratch/probe" <<< 'int main(void) { return 0; }' 2> /dev/null ||
    linker=-fuse-ld=gold
archer=
if clang=$(find_clang); then
    archer=$(find_archer "$clang") || lacking "ThreadSanitizer and Archer"
else
    lacking "clang with OpenMP"
fi

if [ "${1:-}" = --slow ]; then
    shift
    for folder in $slow_folders; do
        set -- "$@" "$srcdir/tests/cases/$folder"/*
    done
fi
[ $# -gt 0 ] || set -- "$srcdir"/tests/cases/*/*.c "$srcdir"/tests/cases/*/*/ \
    ${THOROUGH:+"$srcdir"/tests/sampling/*.c}
mapfile -t cases < <(absolute "$@")
in_parallel check_case "${cases[@]}"
finish
