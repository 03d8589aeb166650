# seeds.sh - The first inputs of each target, made from the other tests. disk.h has their form.
# seed_TARGET writes them into the current folder. It needs srcdir and C2OMP.
# shellcheck shell=bash

# small BYTES FOLDER... - The C files below these folders of tests/ that are shorter than that.
small() {
    (cd "$srcdir/tests" && find "${@:2}" -name '*.c' -size "-$1c" | sort)
}

# beside NAME FILE - Adds a file to an input.
beside() {
    printf '==> %s <==\n' "$1" && cat "$2"
}

every_threshold() {
    echo "$1 --min-work=0"
}

seed_source() {
    local file
    for file in $(small 1500 golden cases) $(small 2500 rules); do
        { cat "$srcdir/tests/$file" && every_threshold //; } > "${file//\//-}"
    done
    printf '%s\n' '#include "a.h"' '#include "a.h"' 'char b[] = {' '#embed "a.h" limit(3)' '};' \
        '#if __has_include("a.h")' 'T t;' '#endif' '==> a.h <==' '#pragma once' 'typedef int T;' > headers
}

# rule_seeds RULES PROGRAM - Each rule alone, with the program and the kernel file that it names.
rule_seeds() {
    local prefix seed kernel
    prefix=$(basename "$(dirname "$1")")-$(basename "$2" .c)
    awk -v prefix="$prefix" '/^  - id:/ { close(to); to = prefix "-" ++n; print "rules:" > to }
        to { print > to }' "$1"
    for seed in "$prefix"-*; do
        kernel=$(sed -n 's/^ *file: *//p' "$seed")
        {
            every_threshold '#'
            [ ! -f "$(dirname "$1")/$kernel" ] || beside "$kernel" "$(dirname "$1")/$kernel"
            beside in.c "$2"
        } >> "$seed"
    done
}

seed_rules() {
    local rules
    for rules in "$srcdir"/tests/{rules,proposals}/*.yaml; do
        rule_seeds "$rules" "${rules%.yaml}.c"
    done
    rule_seeds "$srcdir/tests/kernels/own/rules.yaml" "$srcdir/tests/fuzz/nests.c"
    rule_seeds "$srcdir/patterns/gemm.yaml" "$srcdir/tests/fuzz/nests.c"
    awk '/^```/ { close(to); to = /yaml/ ? "docs-" ++n : ""; next } to { print > to }' \
        "$srcdir"/docs/*.md
    for rules in docs-*; do
        beside in.c "$srcdir/tests/rules/ep.c" >> "$rules"
    done
}

seed_plan() {
    local file seed flags
    for file in fuzz/nests.c $(small 900 golden/{emit,explain,options,plan,search} offload); do
        seed=${file//\//-}
        flags=(--min-work=0)
        [[ $file != offload/* ]] || flags+=(--target=gpu)
        "$C2OMP" "${flags[@]}" --save-plan="$seed" < "$srcdir/tests/$file" > /dev/null 2>&1 || continue
        # With no digests, an entry survives changes of the program.
        sed -i -e 's/ *text=.*//' -e '/^file/d' "$seed"
        { echo "# ${flags[*]}" && beside in.c "$srcdir/tests/$file"; } >> "$seed"
    done
}
