#!/bin/bash
# cases.sh [FILE.c...] - Translate, compile and run tests/cases, and hold c2omp to its promises.
# docs/testing.md lists the promises, and the marks that a case may carry.
# shellcheck disable=SC2086 # $flags and $config are several words
. "$(dirname "$0")/harness/common.sh"

# Without fused multiply-adds, a result does not depend on the instruction set.
cflags=(-O2 -ffp-contract=off -Wall -Wextra)

# build NAME COMPILER ARGUMENT... - Makes the program NAME, and the list NAME.warnings.
build() {
    local name=$1
    shift
    timeout 120 "$@" -o "$name" -lm 2> "$name.log" || return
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

# must_agree ORIGINAL NAME [VARIABLE=VALUE...]
must_agree() {
    run "${@:2}"
    awk -v tolerance="${tolerance:-1e-9}" -f "$srcdir/tests/harness/same-output.awk" \
        "$1.out" "$2.out" || die "$mode: $2 ${*:3} behaves differently"$'\n'"$(head -40 "$2.err")"
}

must_not_warn_more() {
    local new
    new=$(comm -13 "$1.warnings" "$2.warnings" | head -1)
    [ -z "$new" ] || die "$mode: $2 draws a new warning: $(grep -F -e "[$new]" "$2.log")"
}

check_with_gcc() {
    local config=$1 original=original${1:+-also} threads
    if [ ! -e $original ]; then
        must_build $original gcc "${cflags[@]}" $flags $config in.c
        run $original
    fi
    must_build with-openmp gcc "${cflags[@]}" -fopenmp $flags $config out.c
    must_not_warn_more $original with-openmp
    for threads in 2 5; do
        must_agree $original with-openmp OMP_NUM_THREADS=$threads OMP_DISPLAY_AFFINITY=true \
            OMP_AFFINITY_FORMAT='team of %N'
        cat with-openmp.err >> teams
    done
    must_build without-openmp gcc "${cflags[@]}" $flags $config out.c
    must_agree $original without-openmp
}

# Some cases use extensions that only gcc has.
check_with_clang() {
    [ -e clang-original ] || build clang-original "$clang" "${cflags[@]}" $flags in.c || return 0
    run clang-original
    must_build with-clang "$clang" "${cflags[@]}" -fopenmp $flags out.c
    must_not_warn_more clang-original with-clang
    must_agree clang-original with-clang OMP_NUM_THREADS=3

    # Above -O1, vector code hides races. The detector exits with 66 when it finds one.
    [ -n "$archer" ] && [ "$mode" = --min-work=0 ] || return 0
    must_build race-check "$clang" -O1 -g -ffp-contract=off -fopenmp -fsanitize=thread $flags out.c
    must_agree clang-original race-check OMP_NUM_THREADS=4 OMP_TOOL_LIBRARIES="$archer" \
        TSAN_OPTIONS=ignore_noninstrumented_modules=1
}

# Of the loops on a marked line, at least one must satisfy the mark.
check_marks() {
    local line mark test
    while IFS=: read -r line mark; do
        case $mode:${mark#expect: } in
        *:serial) test='length == 0 or any(.verdict != "independent")' ;;
        --min-work=0:parallel) test='any(.action != "none" and .action != "simd")' ;;
        --min-work=0:kernel) test='any(.action == "kernel")' ;;
        *) continue ;;
        esac
        jq -c "[.loops[] | select(.line == $line)]" report.json > loops.json || die "bad report"
        jq -e "$test" loops.json > /dev/null || die "$mode: line $line, $mark: $(cat loops.json)"
    done < <(grep -anoE 'expect: (parallel|serial|kernel)' in.c)
}

# check_translation [OPTION]
check_translation() {
    mode=${1:-default thresholds}
    "$C2OMP" "$@" $flags --report=report.json < in.c > out.c || die "$mode: c2omp failed"
    check_marks
    "$C2OMP" "$@" $flags < out.c > again.c || die "$mode: c2omp refuses its own output"
    diff -u out.c again.c || die "$mode: a second translation changes the output"

    if ! cmp -s out.c in.c && ! cmp -s out.c checked.c; then
        check_with_gcc ''
        [ -z "$also_build" ] || check_with_gcc "$also_build"
        [ -z "$clang" ] || check_with_clang
        cp out.c checked.c
    fi
}

check_valid() {
    cp "$1" in.c
    flags=$(header flags in.c)
    also_build=$(header also-build in.c)
    tolerance=$(header tolerance in.c)
    check_translation --min-work=0
    if grep -aq 'expect: parallel' in.c; then
        grep -aq 'team of [2-9]' teams || die "the report claims threads, but none ran"
    fi
    check_translation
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
    if [ -n "$(header error-line "$marks")" ]; then
        check "${1#"$srcdir"/}" check_invalid "$1" "$marks"
    else
        check "${1#"$srcdir"/}" check_valid "$1"
    fi
}

# Archer teaches ThreadSanitizer how OpenMP orders accesses. It lies in clang's library folder.
find_archer() {
    local library
    library=$("$clang" -print-resource-dir)/../../libarcher.so
    [ -e "$library" ] && echo 'int main(void) { return 0; }' |
        "$clang" -fsanitize=thread -x c - -o "$scratch/probe" 2> /dev/null &&
        "$scratch/probe" 2> /dev/null && echo "$library"
}

if ! have gcc || ! have jq; then
    lacking "gcc and jq"
    finish
fi
archer=
if clang=$(find_clang); then
    archer=$(find_archer) || lacking "ThreadSanitizer and Archer"
else
    lacking "clang with OpenMP"
fi

[ $# -gt 0 ] || set -- "$srcdir"/tests/cases/*/*.c
mapfile -t cases < <(absolute "$@")
in_parallel check_case "${cases[@]}"
finish
