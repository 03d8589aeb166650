#!/bin/bash
# respellings.sh [NUMBER | FIRST-LAST]... - However a computation is spelled, its rule's kernel
# takes its place. After a mutation it need not. Either way the program prints what it did
# before. RESPELLINGS may give the ranges instead. KEEP=FOLDER keeps the files.
. "$(dirname "$0")/harness/common.sh"
. "$srcdir/tests/harness/random.sh"

respelled=$srcdir/tests/random/respelled
batch_size=100

# Batches go through each of these lists in turn. Their lengths have no common factor.
rules=(gemm dot total axpy matvec stencil clip)
settings=("double fast" "float fast" "int fast" "double exact" "float exact")
renamings=("i j k" "row_number column depth" "j k i" "k j i") # the names for i, j and k

rename() {
    sed -E "s/\b([ijk])\b/<\1>/g; s/<i>/$1/g; s/<j>/$2/g; s/<k>/$3/g"
}

# run SOURCE - What it prints goes to SOURCE.out, and its tally to SOURCE.tally.
run() {
    # shellcheck disable=SC2086 # it may be several words
    ${CC:-cc} -w -ffp-contract=off "${flags[@]}" -DKEEPS_BITS="$keeps_bits" "$1" \
        "$respelled/harness.c" -o program || die "$1 does not compile"
    timeout 60 ./program > "$1.out" 2> "$1.tally" || die "status $? from $1: $(tail -1 "$1.out")"
}

# test_programs FIRST LAST
test_programs() {
    local batch=$(($1 / batch_size)) type fp keeps_bits=0 flags=(-I "$respelled")
    local rule=${rules[batch % ${#rules[@]}]}
    read -r type fp <<< "${settings[batch % ${#settings[@]}]}"
    if [ "$rule" = gemm ]; then # its kernel is for floating point, and is not exact
        fp=fast type=${type/int/double}
    fi
    local options=(--min-work=0 --fp="$fp" --kernels="$rule")
    [ "$type" = double ] || flags+=(-DELEMENT="$type")
    [ "$fp" = fast ] || keeps_bits=1
    [ "$rule" = gemm ] || options+=(--rules "$respelled/rules.yaml")
    echo "${options[*]} ${flags[*]}" | tee options
    must "$generator" original "$type" "$1" "$2" "$respelled"/{common,"$rule"}.txt > generated.c
    # shellcheck disable=SC2086 # three names
    rename ${renamings[batch % ${#renamings[@]}]} < generated.c > in.c
    must "$C2OMP" "${options[@]}" "${flags[@]}" in.c > out.c
    runs_outputs || return 0

    # Only a run shows that the checks before a kernel can hold. Our own kernels count their calls.
    sed -E '/"harness.h"/,$ s/^( *)(c2omp_gemm\w*\()/\1kernel_calls++, \2/' out.c > counted.c
    run in.c
    run counted.c
    sed "s/.*:/$rule, --fp=$fp:/" counted.c.tally >> "$scratch/tally"
    ! {
        diff in.c.out counted.c.out | sed -n 's/^< \(program [0-9]*\):.*/\1: other output/p'
        # Where every bit counts, a sum that runs backwards is another computation.
        ((keeps_bits)) || grep 'respelled and kept' counted.c.tally
    } | grep .
}

every_kernel_ran() {
    local rule
    for rule in "${rules[@]}"; do
        grep -q "^$rule,.* respelled and replaced" "$scratch/tally" || die "none for $rule"
        grep -q "^$rule,.* mutated and kept" "$scratch/tally" || die "no mutation for $rule"
    done
}

# shellcheck disable=SC2086 # one word for each range
(($#)) || set -- ${RESPELLINGS:-}
is_quick=$(($# == 0))
((!is_quick)) || set -- 0-59 100-129 200-229 300-329 400-429 500-529 600-629
check_ranges "$@"
! { ((is_quick)) && runs_outputs; } || check "the sample has both kinds" every_kernel_ran
sort "$scratch/tally" | uniq -c
finish
