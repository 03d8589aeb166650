#!/bin/bash
# simd.sh - The compilers' own reports confirm that the loops of cases/simd are vectorized.
# A `lanes:` mark lists the builds that must vectorize its loop, or says `none` for no directive.
# Each marked loop has a function to itself.
. "$(dirname "$0")/harness/common.sh"

translate() {
    "$C2OMP" --report=report.json "$@" > out.c
}

marked() {
    grep -nE "// lanes:.* ($2)( |\$)" "$1" | cut -d: -f1
}

actions_agree() {
    local line reason
    translate "$1" || return
    for line in $(marked "$1" '[^ ]+'); do
        reason=$(jq -r ".loops[] | select(.line == $line) | .reason" report.json)
        if sed -n "${line}p" "$1" | grep -q "lanes: none"; then
            [[ $reason != *SIMD* ]]
        else
            [[ $reason = *SIMD* ]]
        fi || die "line $line: $reason"
    done
}

# functions_at FILE LINE... - The functions that hold these lines.
functions_at() {
    local file=$1
    shift
    awk -v lines=" $* " '/^[a-z].*\)$/ { sub(/\(.*/, ""); name = $NF }
        index(lines, " " NR " ") { print name }' "$file" | sort -u
}

# is_vectorized FILE MARKS COMPILER FLAG... - clang may vectorize the original loop by itself, so
# its remark must be at a directive. gcc -O2 does not, and names a line of the body.
# shellcheck disable=SC2046
is_vectorized() {
    local file=$1 marks=$2
    shift 2
    translate "$file" && sed -i '/^#line/d' out.c || return
    "$@" -O2 -fopenmp -Wall -Wextra -Werror -c out.c 2> said || die "$(cat said)"
    functions_at out.c $(sed -nE -e 's/^out.c:([0-9]+):.*optimized: loop vectorized.*/\1/p' \
        -e '/remark: vectorized loop/{N;s/^out.c:([0-9]+):.*#pragma omp.*simd.*/\1/p}' said) > taken
    functions_at "$file" $(marked "$file" "$marks") > wanted
    [ -s wanted ] || die "no loop is marked"
    ! comm -23 wanted taken | grep . || die "not vectorized"
}

# The cases' own runs use no wide vectors.
agrees_natively() {
    translate "$1" && gcc -O2 "$1" -o before -lm &&
        gcc -O3 -march=native -fopenmp out.c -o after -lm && diff <(./before) <(./after)
}

# At -O1 clang vectorizes as it is told, but has not yet put each sum in a register.
agrees_at_low_optimization() {
    translate "$1" && "$clang" -O1 "$1" -o before -lm &&
        "$clang" -O1 -fno-inline -fopenmp out.c -o after -lm && diff <(./before) <(./after)
}

keeps_scalar_math() {
    translate "--fp=$1" "$srcdir/tests/cases/simd/math.c" && ! grep -E 'c2omp_(exp|sin)|__const__' out.c
}

# gcc 12 spills the lanes of a sum if it can tell that the vector loop runs.
keeps_sums_in_registers() {
    translate "$srcdir/tests/cases/simd/memory.c" && gcc -O2 -fopenmp -S out.c &&
        grep -q addpd out.s && ! grep -E 'addpd.*\(%rsp\)' out.s
}

# Without glibc's header, as with another C library, nothing may ask for its vector functions.
needs_no_libmvec() {
    translate "$srcdir/tests/cases/simd/math.c" && grep -q libm-simd-decl-stubs out.c &&
        sed -i 's/libm-simd-decl-stubs/absent/' out.c && gcc -O2 -fopenmp -S out.c && ! grep _ZGV out.s
}

if ! have gcc || ! have jq; then
    lacking "gcc and jq"
    finish
fi
clang=$(find_clang) || lacking clang
glibc=$(getconf GNU_LIBC_VERSION 2> /dev/null | sed -n 's/^glibc 2\.//p')
with_gcc=gcc
((${glibc:-0} >= 22)) && with_gcc+='|libmvec'
((${glibc:-0} >= 35)) && with_gcc+='|libmvec-2.35'

# No flag names an instruction set, so these calls are in the versions that are chosen at run time.
samples_in_lanes() {
    translate "$srcdir/bench/programs/sampling.c" && gcc -O2 -fopenmp -I"$srcdir/bench/programs" \
        -c out.c || return
    [ "$(nm out.o | grep -cE '_ZGV(dN4|eN8)v_(log|exp)$')" = 4 ] || die "$(nm -u out.o)"
}

# A plain build must hold all the versions, and no fused multiply-add, which would change the bits.
chooses_vectors_at_run_time() {
    translate --min-work=2000 "$srcdir/tests/cases/restructured/widest.c" &&
        gcc -O2 -fopenmp -S out.c || return
    grep -q 'mulpd.*ymm' out.s && grep -q 'mulpd.*zmm' out.s || die "a version is missing"
    ! grep vfmadd out.s && gcc -O2 -fopenmp -DC2OMP_NO_DISPATCH -S out.c && ! grep '[yz]mm' out.s
}

widens_planes() {
    translate --restructure=none "$srcdir/tests/cases/regions/planes.c" &&
        gcc -O2 -fopenmp -S out.c || return
    grep -q 'mulpd.*zmm' out.s && [ "$(grep -c '^ *C2OMP_WIDEST_SIMD_.*{$' out.c)" = 2 ]
}

check_file() {
    local name=${1##*/}
    check "$name: actions" actions_agree "$1"
    runs_outputs && [ "$(uname -m)" = x86_64 ] && grep -q 'lanes: gcc' "$1" || return 0
    check "$name: gcc" is_vectorized "$1" "$with_gcc" gcc -fopt-info-vec
    if grep -q 'lanes: avx' "$1"; then
        check "$name: AVX2" is_vectorized "$1" 'gcc|avx2' gcc -fopt-info-vec -march=haswell
        check "$name: AVX-512" is_vectorized "$1" avx512 gcc -fopt-info-vec -march=skylake-avx512
    fi
    [ -z "$clang" ] || check "$name: clang" is_vectorized "$1" clang "$clang" -Rpass=loop-vectorize
    [ -z "$clang" ] || check "$name: clang -O1" agrees_at_low_optimization "$1"
    check "$name: -march=native" agrees_natively "$1"
}

in_parallel check_file "$srcdir"/tests/cases/simd/*.c
check "--fp=exact" keeps_scalar_math exact
check "--fp=reproducible" keeps_scalar_math reproducible
if runs_outputs && [ "$(uname -m)" = x86_64 ]; then
    check "sums stay in registers" keeps_sums_in_registers
    check "Monte Carlo trials" samples_in_lanes
    if (($(gcc -dumpversion | cut -d. -f1) >= 12)); then
        check "vectors are chosen at run time" chooses_vectors_at_run_time
        check "also for the planes of a threaded nest" widens_planes
    fi
    check "another C library" needs_no_libmvec
fi
finish
