#!/bin/bash
# products.sh - Matrix products: their forms, --kernel-header and --blas.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

programs=$srcdir/tests/products
strict=(-fopenmp -Wall -Wextra -pedantic -Werror)

# multiply TYPE [NAME]
multiply() {
    cat << END
void ${2:-multiply_$1}(int n, $1 *c, const $1 *a, const $1 *b)
{
    int i, j, k;
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            for (k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
END
}

compiles() {
    gcc "${strict[@]}" -fsyntax-only "$@" || die "$* does not compile"
}

lacks() {
    ! grep -F -- "$2" "$1" || die "that is in $1"
}

# agrees PROGRAM COMPILER ARGUMENT... - out.c prints what tests/products/PROGRAM.c does.
agrees() {
    runs_outputs || return 0
    gcc -fwrapv "$programs/$1.c" -o serial -lm && ./serial > wanted || exit
    "$2" "${strict[@]}" out.c "${@:3}" -o program -lm || exit
    OMP_NUM_THREADS=3 ./program > got 2> said || die "status $?: $(cat said)"
    cmp wanted got || exit
}

header_serves_several_files() {
    mkdir lib
    multiply double > one.c
    { multiply float && multiply double other; } > lib/two.c
    echo 'int three;' > three.c
    succeeds --out-dir omp --kernel-header=omp/include/k.h one.c lib/two.c three.c
    contains omp/one.c '#include "include/k.h"'
    contains omp/lib/two.c '#include "../include/k.h"'
    lacks omp/lib/two.c _pack
    cmp three.c omp/three.c || exit
    [ "$(grep -c 'void c2omp_gemm_double(' omp/include/k.h)" = 1 ] || die "not there just once"
    compiles -std=c89 omp/one.c omp/lib/two.c

    cp -r omp first
    succeeds --out-dir omp --kernel-header=omp/include/k.h one.c lib/two.c three.c
    succeeds --kernel-header=omp/include/k.h omp/lib/two.c -o omp/lib/two.c
    diff -r first omp
}

header_keeps_earlier_kernels() {
    multiply double > one.c
    multiply float > two.c
    succeeds --kernel-header=k.h one.c -o one.c
    succeeds --kernel-header k.h two.c
    mv out two.c
    multiply double later >> one.c
    succeeds --kernel-header=k.h one.c -o one.c
    [ "$(grep -c 'c2omp: kernel' one.c)" = 2 ] || die "the new loops were left"
    compiles one.c two.c
}

header_takes_long_helpers() {
    printf '%s\n' 'void count(int n, const int *key, int *bins)' '{' '    int i;' \
        '    for (i = 0; i < n; i++)' '        bins[key[i]]++;' '}' > one.c
    { echo 'int c2omp_team_size;' && sed s/count/other/ one.c; } > two.c
    succeeds one.c
    local pasted
    pasted=$(wc -l < out)
    succeeds --out-dir omp --kernel-header=omp/k.h one.c two.c
    [ "$(wc -l < omp/one.c)" -lt $((pasted / 2)) ] || die "the helpers stayed"
    compiles -std=c89 omp/one.c omp/two.c
}

header_spares_other_files() {
    echo '#define MINE' | tee mine.h > mine.orig
    { echo '#include "mine.h"' && multiply double; } > in.c
    fails 2 "would overwrite an input" --kernel-header=in.c in.c -o in.c
    fails 2 "not a kernel header" --kernel-header=./mine.h in.c
    fails 2 "not a kernel header" --kernel-header mine.orig in.c
    fails 2 "a file of its own" --kernel-header=out.c in.c -o out.c
    fails 2 "a file of its own" --kernel-header=k.h --report=k.h in.c
    fails 2 "needs a file" --kernel-header=- in.c
    fails 2 "no #include can name" '--kernel-header=a"b.h' in.c
    fails 1 "cannot write 'no/k.h'" --kernel-header=no/k.h in.c -o out.c
    fails 1 "cannot write 'no/out.c'" --kernel-header=k.h in.c -o no/out.c
    succeeds --kernel-header=k.h --kernels=none in.c
    succeeds --kernel-header=k.h --diff in.c
    only_files err in.c mine.h mine.orig out
    cmp mine.h mine.orig
}

blas_takes_dense_products() {
    succeeds --blas --min-work=0 --kernel-header=k.h "$programs/layouts.c" -o out.c
    succeeds --blas --min-work=0 out.c
    cmp out out.c || exit
    runs_outputs || return 0
    agrees layouts "$1" -include cblas.h "$programs/counted_blas.c" -lopenblas \
        -Wl,--wrap=cblas_dgemm,--wrap=cblas_sgemm
    [ "$(grep -c dgemm said) $(grep -c sgemm said)" = "8 1" ] || die "the calls: $(cat said)"
}

blas_is_left_out() {
    multiply double > in.c
    succeeds --blas in.c -o out.c
    contains out.c '"cblas_dgemm"'
    compiles -std=c89 out.c
    for option in --fp=exact --fp=reproducible --kernels=none; do
        succeeds --blas $option in.c
        lacks out cblas
    done
    multiply int > whole.c
    succeeds --blas whole.c
    lacks out cblas
    multiply double cblas_dgemm > own.c
    says "--blas is ignored, since 'own.c' itself defines 'cblas_dgemm'" --blas --with own.c
    lacks out cblas
}

# Under plain -O2 the loops fuse no multiply with an add, so an exact rule's kernel must not.
exact_rules_keep_bits() {
    sed -e '/^$/,$d' -e 's/id: gemm/id: mine/' -e 's/^    kernel:/&\n      exact: true/' \
        "$srcdir/patterns/gemm.yaml" > mine.yaml
    { echo '#include <stdio.h>' && multiply double && cat; } > in.c << 'END'
static double a[1600], c[1600];
int main(void)
{
    for (int i = 0; i < 1600; i++)
        a[i] = 1.0 / (i + 3);
    multiply_double(40, c, a, a);
    return fwrite(c, sizeof c, 1, stdout) != 1;
}
END
    says "kernel of rule 'mine'" --rules mine.yaml --fp=exact
    runs_outputs || return 0
    gcc -O2 in.c -o serial && gcc -O2 -fopenmp -x c out -o program || exit
    cmp <(./serial) <(./program)
}

integers_wrap() {
    gcc -O1 -fsanitize=undefined -fno-sanitize-recover=all -I"$srcdir" -DHOLE_REAL="$1" \
        "$srcdir/tests/kernels/gemm_check.c" -o program && ./program
}

# Each loop of forms.c with a comment gets what that says.
forms_are_known() {
    succeeds --report=report.json "$programs/forms.c" -o out.c
    local line wanted
    while IFS=: read -r line wanted; do
        case $wanted in
        threads) holds ".loops[] | select(.line == $line) | .action == \"threads\"" ;;
        none) holds "[.matches[] | select(.line == $line and .replaced)] == []" ;;
        *) holds "[.matches[] | select(.line == $line and .replaced) | .rule] == [\"$wanted\"]" ;;
        esac
    done < <(grep -n 'for (.*/\*' "$programs/forms.c" | sed 's|:.*/\* \(.*\) \*/|:\1|')
    agrees forms gcc -fsanitize=address,undefined -fno-sanitize-recover=all
    succeeds out.c
    cmp out out.c || exit
    succeeds --min-work=0 "$programs/forms.c" -o out.c
    agrees forms gcc
}

if ! have gcc; then
    lacking gcc
    finish
fi
for test in header_serves_several_files header_keeps_earlier_kernels header_spares_other_files \
    header_takes_long_helpers blas_is_left_out exact_rules_keep_bits; do
    check "${test//_/ }" $test
done
if have jq; then check "forms are known" forms_are_known; else lacking jq; fi
check "the kernel wraps round in long" integers_wrap long
if echo '#include <cblas.h>' | gcc -shared -x c - -o "$scratch/probe" -lopenblas 2> /dev/null; then
    check "CBLAS takes dense products, with gcc" blas_takes_dense_products gcc
    if clang=$(find_clang); then
        check "CBLAS takes dense products, with clang" blas_takes_dense_products "$clang"
    else
        lacking "clang with OpenMP"
    fi
else
    lacking OpenBLAS
fi
finish
