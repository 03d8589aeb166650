#!/bin/bash
# kernels.sh - Each kernel, alone: it compiles quietly in any dialect, keeps to its own names, and
# passes tests/kernels/NAME_check.c. Without THOROUGH=1, the only dialect is C89.
. "$(dirname "$0")/harness/common.sh"

compiles_quietly() {
    local kernel=$1 compiler=$2 standard openmp
    for standard in c89 ${THOROUGH:+gnu89 c99 c11 gnu17 c2x}; do
        for openmp in -fopenmp -fno-openmp; do
            "$compiler" -std=$standard $openmp -DHOLE_REAL=double -Wall -Wextra -Wshadow -pedantic \
                -Werror -c "$srcdir/kernels/$kernel.c" || die "with -std=$standard $openmp"
        done
    done
}

keeps_to_its_names() {
    local source=$srcdir/kernels/$1.c prefix=c2omp_$1
    gcc -DHOLE_REAL=double -c "$source" -o kernel.o || exit
    ! nm kernel.o | grep -E ' [A-TV-Z] ' || die "these are not static"
    ! nm kernel.o | grep -E ' [a-z] ' | grep -v "$prefix" || die "these lack the prefix"
    ! grep -E '^# *(define|include)' "$source" | grep -vi "define $prefix" || die "these may clash"
}

computes() {
    local kernel=$1 type=$2 threads
    "${@:3}" -I"$srcdir" -DHOLE_REAL="$type" -Wall -Wextra -Werror \
        "$srcdir/tests/kernels/${kernel}_check.c" -o program || exit
    for threads in 1 3; do
        OMP_NUM_THREADS=$threads ./program || die "with $threads threads"
    done
}

runs_outputs || finish # c2omp itself has no part in this
if ! have gcc; then
    lacking gcc
    finish
fi
compilers=(gcc)
if clang=$(find_clang); then compilers+=("$clang"); else lacking "clang with OpenMP"; fi

for source in "$srcdir"/kernels/*.c; do
    kernel=$(basename "$source" .c)
    for compiler in "${compilers[@]}"; do
        check "$kernel compiles quietly with $compiler" compiles_quietly "$kernel" "$compiler"
    done
    runs_the_usual || continue
    check "$kernel keeps to its names" keeps_to_its_names "$kernel"
    check "$kernel without OpenMP, under sanitizers" computes "$kernel" double gcc -O1 \
        -fsanitize=address,undefined -fno-sanitize-recover=all
    for compiler in "${compilers[@]}"; do
        for type in float double; do
            check "$kernel for $type with $compiler" \
                computes "$kernel" $type "$compiler" -O2 -fopenmp
        done
    done
done
finish
