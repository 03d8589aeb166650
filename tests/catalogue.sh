#!/bin/bash
# catalogue.sh - A replacement comes from its rule file alone: build a copy of the project, delete
# the rule, run make, and the replacement is gone; put it back, and so is the replacement.
. "$(dirname "$0")/harness/common.sh"

replacements() {
    make -j2 > make.log 2>&1 || die "$(tail -20 make.log)"
    ./c2omp --report=report.json "$srcdir/examples/markov.c" > out.c || die "c2omp failed"
    grep -o '"action": *"kernel"' report.json | wc -l
}

build=$(dirname "$C2OMP")

# setting NAME - As the build under test has it.
setting() {
    sed -n "s/^$1 = //p" "$build/Makefile"
}

rule_decides() {
    local part
    local folders=(support lexer ast parser analysis matcher transform emitter driver)
    for part in aclocal.m4 config.h.in configure configure.ac Makefile.am Makefile.in build-aux \
        "${folders[@]}" kernels patterns; do
        cp -pR "$srcdir/$part" . || exit
    done
    chmod -R u+w .
    unset MAKEFLAGS MAKELEVEL MFLAGS
    { ./configure CC="$(setting CC)" CFLAGS="$(setting CFLAGS) -O0" && make clean; } \
        > configure.log 2>&1 || die "$(tail configure.log)"

    # As after a build, so that only what depends on the rules is compiled.
    for part in .dirstamp '*.o'; do
        (cd "$build" && find "${folders[@]}" -name "$part" | tar -cf - -T -) | tar -xmf - || exit
    done

    [ "$(replacements)" -gt 0 ] || die "nothing is replaced with the rule"
    mv patterns/gemm.yaml .
    [ "$(replacements)" -eq 0 ] || die "the replacement outlives its rule"
    ! grep c2omp_gemm out.c || die "the kernel outlives its rule"
    mv gemm.yaml patterns
    [ "$(replacements)" -gt 0 ] || die "a rule that is added has no effect"
}

runs_outputs || finish # its time goes to the compiler
if [ -x "$build/compile-rules" ]; then
    check "deleting patterns/gemm.yaml removes the replacement" rule_decides
else
    lacking libyaml
fi
finish
