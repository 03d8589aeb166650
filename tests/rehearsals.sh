#!/bin/bash
# rehearsals.sh - What the rehearsals of fast transforms answer at run time, which a comparison of
# outputs cannot see: a rehearsal that always failed would pass that.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# run_with_answers FILE STATEMENT - The statement runs after each rehearsal, with its `answer`.
run_with_answers() {
    succeeds --min-work=0 "$1" -o out.c
    runs_outputs || exit 0
    sed "s/return kept\[i\].is_safe;/{ const int answer = kept[i].is_safe; $2 return answer; }/" \
        out.c > noting.c
    gcc -fopenmp -fsanitize=undefined -fno-sanitize-recover noting.c -o program -lm || exit
    OMP_NUM_THREADS=1 ./program > printed || die "$(tail -1 printed)"
}

answers_are_as_marked() {
    run_with_answers "$1" '__builtin_printf("rehearsed %d\\n", answer);'
    local got
    got=$(sed -n 's/^rehearsed //p' printed | tr -d '\n')
    [ "$got" = "$(header rehearsals "$1")" ] || die "the answers are $got"
}

agrees_with_enumeration() {
    run_with_answers "$srcdir/tests/rehearsals/overlaps.c" \
        'extern int last_answer; last_answer = answer;'
}

is_chosen_by_its_tag() {
    local file=$srcdir/tests/cases/transforms/two-buffers.c
    succeeds --kernels=fft --report=report.json "$file" -o out.c
    contains out.c c2omp_rehearse_
    contains report.json '"rule": "fft"'
    succeeds --kernels=gemm "$file" -o out.c
    ! grep c2omp_rehearse_ out.c || die "the rule was not asked for"
}

shares_evenly() {
    succeeds "$srcdir/bench/programs/spectra.c" -o out.c
    contains out.c c2omp_rehearse_
    ! grep 'schedule(dynamic' out.c || die "neighbouring columns go to different threads"
}

for name in in-place two-buffers hidden-state; do
    check "the answers for $name" answers_are_as_marked "$srcdir/tests/cases/transforms/$name.c"
done
check "random batches against enumeration" agrees_with_enumeration
check "--kernels=fft" is_chosen_by_its_tag
check "each thread gets one block" shares_evenly
finish
