#!/bin/bash
# debian.sh - Programs from Debian's gcc sources build through `c2omp cc`, and pass their own tests:
# zlib by CMake and libiberty by autoconf, with the default thresholds and with --min-work=0.
. "$(dirname "$0")/../harness/common.sh"

archives=(/usr/src/gcc-*/gcc-*.tar.xz)
[ -e "${archives[0]}" ] && have cmake || { lacking "gcc-12-source and cmake"; finish; }
sources=$scratch/sources
mkdir "$sources" "$scratch/tmp"
tar -xJf "${archives[0]}" -C "$sources" --strip-components=1 --wildcards \
    --no-wildcards-match-slash '*/'{zlib,libiberty,include,config.guess,config.sub,install-sh} \
    '*/'{mkinstalldirs,move-if-change}

unset MAKEFLAGS C2OMP_CC
export CC="$C2OMP cc" CFLAGS="-O1 -g1" OMP_NUM_THREADS=3 TMPDIR=$scratch/tmp

# in_both_modes NAME FUNCTION - FUNCTION builds from clean and tests. No file may fall back, and
# with --min-work=0 some must really change.
in_both_modes() {
    local mode
    for mode in '' --min-work=0; do
        : > log
        C2OMP_FLAGS="$mode --log=$PWD/log" "$2" > said 2>&1 || die "with '$mode': $(tail -40 said)"
        sort -u log | awk -v name="$1${mode:+ $mode}" '{ count[$1]++ } END {
            printf "%s: %d files translated, %d unchanged, %d compiled as they are\n", name,
                count["translated"], count["unchanged"], count["as-it-is"] }' >> "$scratch/counts"
        ! grep ^as-it-is log || die "these fell back"
    done
    grep -q ^translated log || die "nothing was translated"
}

test_zlib() {
    make clean && make example minigzip && ctest -R '^example$' --output-on-failure &&
        cat "$sources"/zlib/*.c > text && ./minigzip < text | gzip -d | cmp - text &&
        gzip < text | ./minigzip -d | cmp - text
}

zlib() {
    cmake "$sources/zlib" -Wno-dev > said 2>&1 || die "$(cat said)"
    in_both_modes zlib test_zlib
    grep -aq GOMP_parallel libz.so || die "the library has no threads"
}

test_libiberty() {
    make mostlyclean && make libiberty.a && make check > results && ! grep FAIL results &&
        grep -q ' tests, 0 failures' results
}

libiberty() {
    "$sources/libiberty/configure" --disable-multilib > said 2>&1 || die "$(tail said)"
    in_both_modes libiberty test_libiberty
    grep -aq GOMP_parallel libiberty.a || die "the library has no threads"
}

one_program() {
    check "$1" "$1"
}

in_parallel one_program libiberty zlib
check "no temporary file is left" rmdir "$TMPDIR"
sort "$scratch/counts"
finish
