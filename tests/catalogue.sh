#!/bin/bash
# catalogue.sh - A replacement comes from its rule file alone: build a copy of the project, delete
# the rule, run make, and the replacement is gone; put it back, and so is the replacement.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/rebuild.sh"

replacements() {
    make > make.log 2>&1 || die "$(tail -20 make.log)"
    ./c2omp --report=report.json "$srcdir/examples/markov.c" > out.c || die "c2omp failed"
    grep -o '"action": *"kernel"' report.json | wc -l
}

rule_decides() {
    copy_build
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
