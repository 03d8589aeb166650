#!/bin/bash
# limits.sh - Input beyond c2omp's limits gets a message; large input within them passes.
# THOROUGH=1 adds the limits that take a gigabyte to reach.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/limited.sh"

# repeat COUNT FORMAT - Prints FORMAT for each number from 1; its two %d are that and the one before.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i - 1, i - 1 }'
}

# refused WORDS WRITER... - WRITER prints the input.
refused() {
    "${@:2}" > in.c
    refuses "$1" -E in.c
}

# accepted WRITER... - The input that WRITER prints must end up with the word `done`.
accepted() {
    "$@" > in.c
    takes -E in.c
    tail -n 1 out | grep -q 'done' || die "the end is missing"
}

# edge LIMIT WORDS WRITER - WRITER prints an input of the size that it is given.
edge() {
    accepted "$3" "$1" && refused "$2" "$3" $(($1 + 1))
}

# explained WORDS WRITER... - The analysis must say this of some loop.
explained() {
    "${@:2}" > in.c
    takes --explain in.c
    grep -q -- "$1" said || die "'$1' is not in: $(head -c 500 said)"
}

# analysis_edge LIMIT WORDS WRITER - Only past the limit does the explanation hold the words.
analysis_edge() {
    explained "$2" "$3" $(($1 + 1))
    explained '^in.c:' "$3" "$1"
    ! grep -- "$2" said
}

# rule_edge LIMIT WORDS WRITER - WRITER prints the last keys of a rule that finds g(1).
rule_edge() {
    local start='rules:\n- id: r\n  message: m\n  severity: INFO\n  languages: [c]\n'
    echo 'int x = g(1);' > in.c
    { echo -ne "$start" && "$3" "$1"; } > rule.yaml
    takes match --rules rule.yaml in.c
    grep -q '^in.c:1:9' out || die "found: $(head -c 500 out)"
    { echo -ne "$start" && "$3" $(($1 + 1)); } > rule.yaml
    refuses "$2" match --rules rule.yaml in.c
}

# plan_edge LIMIT WORDS FORMAT - FORMAT makes a setting of a number.
plan_edge() {
    nest 2 > in.c
    printf "c2omp-plan 1\nf:1 threads $3\n" "$1" > my.plan
    takes --plan=my.plan in.c
    printf "c2omp-plan 1\nf:1 threads $3\n" $(($1 + 1)) > my.plan
    refuses "$2" --plan=my.plan in.c
}

# Preprocessor -------------------------------------------------------------------------------------

doubling() {
    echo "#define M0 $1"
    repeat "$2" '#define M%d M%d M%d\n'
}

doubling_macros() { doubling x 60 && echo M60; }
doubling_to_nothing() { doubling '' 60 && echo M60; }
doubling_in_condition() { doubling +1 60 && printf '#if M60\n#endif\n'; }
many_large_expansions() { doubling '' 19 && repeat 1000 'M19\n'; }
repeated_long_string() { doubling "\"$(repeat 100000 x)\"" 18 && echo M18; }
doubling_arguments() { echo '#define F(x) x x' && repeat 60 'F(' && echo 1 && repeat 60 ')'; }
nested_condition() { printf '#if ' && repeat 100000 '(-' && printf '\n#endif\n'; }
endless_inclusion() { echo '#include "in.c"'; }
device_as_header() { printf '#include "/dev/zero"\ndone\n'; }

doubling_names() {
    printf '#define J(x) x ## x\n#define F(x) J(x)\n'
    repeat 60 'F(' && echo a && repeat 60 ')'
}

doubling_strings() {
    printf '#define Q(x) #x\n#define F(x) Q(x)\n'
    repeat 60 'F(' && echo a && repeat 60 ')'
}

doubling_inclusions() {
    printf '#if __INCLUDE_LEVEL__ < 60\n#include "in.c"\n#include "in.c"\n#endif\n'
}

chain_of_macros() { echo '#define M0 done' && repeat 100000 '#define M%d M%d\n' && echo M100000; }
many_parameters() { echo "#define F($(repeat 50000 'p%d,')z) z" && echo "F($(repeat 50000 ,)done)"; }
many_arms() { echo '#if 0' && repeat 50000 '#elif A == %d\n' && printf '#else\ndone\n#endif\n'; }
many_influences() { repeat 30000 '#ifdef A%d\n#define T\n#endif\nT\n' && echo 'done'; }
many_lone_quotes() { echo '#if 0' && repeat 500000 "'\\\\" && printf ' x\n#endif\ndone\n'; }
many_joined_lines() { repeat 500000 'a\\\n' && echo ' done'; }
deep_skipped_groups() { repeat 50000 '#if 0\n' && repeat 50000 '#endif\n' && echo 'done'; }

check "macros that double" refused 'expansion passes the limit' doubling_macros
check "macros that double to nothing" refused 'expansion passes the limit' doubling_to_nothing
check "macros that double in #if" refused 'expansion passes the limit' doubling_in_condition
check "arguments that double" refused 'expansion passes the limit' doubling_arguments
check "names that double" refused 'limit of .* steps' doubling_names
check "strings that double" refused 'limit of .* steps' doubling_strings
check "many large expansions" refused 'limit of .* steps' many_large_expansions
check "a long string many times" refused 'limit of .* steps' repeated_long_string
check "a nested condition" refused 'nesting beyond the limit' nested_condition
check "a file that includes itself" refused '#include is nested beyond' endless_inclusion
check "inclusions that double" refused 'limit of .* inclusions' doubling_inclusions

for writer in chain_of_macros many_parameters many_arms many_influences many_lone_quotes \
    many_joined_lines deep_skipped_groups device_as_header; do
    check "$writer" accepted "$writer"
done

blanks() { head -c "$1" /dev/zero | tr '\0' ' '; }
semicolons() { head -c "$1" /dev/zero | tr '\0' ';'; }

large_header() { { blanks $(($1 - 5)) && echo 'done'; } > large.h && echo '#include "large.h"'; }
nested_arguments() { echo '#define F(x) x' && repeat "$1" 'F(' && echo 'done' && repeat "$1" ')'; }
nested_groups() { repeat "$1" '#if 1\n' && echo 'done' && repeat "$1" '#endif\n'; }
nested_operators() { echo "#if $(repeat "$1" '~')2" && printf 'done\n#endif\n'; }
many_inclusions() { : > empty.h && repeat "$1" '#include "empty.h"\n' && echo 'done'; }
many_tokens() { semicolons $(($1 - 1)) && echo 'done'; }

nested_inclusions() {
    printf '#if __INCLUDE_LEVEL__ < %d\n#include "in.c"\n#else\ndone\n#endif\n' "$1"
}

# Each of the two files is within the limit on tokens.
many_tokens_in_all() {
    semicolons $(($1 / 2)) > half.h
    echo '#include "half.h"' && many_tokens $(($1 - $1 / 2))
}

# An invocation counts as one token, besides its body.
large_expansion() { echo "#define M $(semicolons $(($1 - 2))) done" && echo M; }

# A little over so many million steps, since each byte that #embed reads costs one.
many_steps() {
    truncate -s 1000000 large.bin
    repeat "$1" '#embed "large.bin" limit(0)\n' && echo 'done'
}

# Each unit reads 63 MiB, so 16 of them are just within the limit.
many_large_files() {
    local i with=()
    truncate -s 63M large.bin
    for i in {1..17}; do echo '#embed "large.bin" limit(0)' > "$i.c"; done
    for i in {2..16}; do with+=(--with "$i.c"); done
    takes 1.c "${with[@]}"
    refuses 'limit of 1024 MiB in all' 1.c "${with[@]}" --with 17.c
}

large_input() {
    blanks $((64 << 20)) > in.c && echo >> in.c
    ends_with_error "error: 'in.c' is larger than the limit of 64 MiB" in.c
    ends_with_error "error: '<stdin>' is larger than the limit of 64 MiB" < /dev/zero
}

check "a large input" large_input
check "a large header" edge $((64 << 20)) 'larger than the limit of 64 MiB' large_header
check "nested arguments" edge 1000 'invocations are nested beyond' nested_arguments
check "nested groups" edge 1000 'groups are nested beyond' nested_groups
check "nested operators" edge 1000 'nesting beyond the limit' nested_operators
check "nested inclusions" edge 200 '#include is nested beyond' nested_inclusions
check "many inclusions" edge 100000 'limit of 100000 inclusions' many_inclusions
check "many steps" edge 99 'limit of 100000000 steps' many_steps
if [ -n "${THOROUGH:-}" ]; then
    check "a large expansion" edge 4000000 'expansion passes the limit' large_expansion
    check "many tokens" edge 16000000 'limit of 16000000' many_tokens
    check "many tokens in all" edge 16000000 'limit of 16000000' many_tokens_in_all
    check "many large files" many_large_files
fi

# Analysis: past a limit a loop is left as it is, and the explanation says so ----------------------

bounds_upon_bounds() {
    echo 'int a[9000]; static void f0(int x) { a[x] = x; }'
    local k nest=
    for k in 1 2 3 4 5 6; do
        nest+="for (int j$k = j$((k - 1)); j$k < j$((k - 1)) + 2; j$k++) "
    done
    repeat 6 "static void f%d(int j0) { $nest f%d(j6); }\n"
    echo 'void top(int n) { for (int i = 0; i < n; i++) f6(i); }'
}

long_chain_of_calls() {
    echo 'static int f0(int x) { return x; }'
    repeat 400 'static int f%d(int x) { return f%d(x) + 1; }\n'
    echo 'void top(int n, int *a) { for (int i = 0; i < n; i++) a[i] = f400(i); }'
}

loops() { seq -f 'i%g' 1 "$1" | sed 's/.*/for (int & = 0; & < n; &++)/'; }

nest() {
    echo 'void f(int n, int *a) {'
    loops "$1" && echo 'a[i1] += 1; }'
}

# Only a callee that is read in place is known to write a[i] alone.
nested_calls() {
    echo 'int a[9000]; static void f0(int x) { a[x] = x; }'
    repeat $(($1 - 1)) 'static void f%d(int x) { f%d(x); }\n'
    echo "void top(int n) { for (int i = 0; i < n; i++) f$(($1 - 1))(i); }"
}

# The callee has so many tokens.
long_callee() {
    echo "int a[9000]; static void f(int x) { a[x] = x; $(semicolons $(($1 - 16))) }"
    echo 'void top(int n) { for (int i = 0; i < n; i++) f(i); }'
}

# A nest whose order is plainly bad.
many_statements() {
    echo "double $(repeat "$1" 'a%d[2000][2000], ') last; void f(int n) {"
    echo 'for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) {'
    repeat "$1" 'a%d[i][j] += 1;\n' && echo '} }'
}

# The sixth loop is one statement to the five round it.
many_levels() {
    {
        echo 'double a[40][40][40][40][40][40]; void f(int n) {' && loops 6
        echo 'a[i6][i5][i4][i3][i2][i1] += 1; }'
    } > in.c
    takes --explain in.c
    grep -q '^in.c:2:.*restructured' said || die "said: $(head -c 500 said)"
    ! grep 'restructured: [^;]*i6' said
}

# Each of so many statements is compared with each.
many_pairs() {
    many_statements "$1" | sed 's/^a[0-9]*\[i\]\[j\] += 1/a1[i][j] = i/'
}

# Prints what is known of a pointer that may lead to so many arrays.
targets() {
    echo "static int *p$(repeat "$1" ', a%d[9]'); int main(int argc, char **argv) {" > in.c
    { repeat "$1" 'if (argc > 1) p = a%d;\n' && echo 'for (int i = 0; i < 9; i++) p[i] = 1; }'; } >> in.c
    takes --dump=calls in.c
    grep 'p ->' out
}

many_targets() {
    [[ $(targets 48) = *'-> a1,'*a48* && $(targets 49) = *'whatever has escaped'* ]]
}

check "bounds upon bounds" explained "left serial: .*'a\[x\]'" bounds_upon_bounds
check "a long chain of calls" explained 'left serial: .*more than .* functions' long_chain_of_calls
check "a deep nest" analysis_edge 10 'too deeply nested to be analysed' nest
check "nested calls" analysis_edge 8 'left serial' nested_calls
check "a long callee" analysis_edge 60000 'left serial' long_callee
check "the targets of a pointer" many_targets
check "levels to restructure" many_levels
check "statements to restructure" analysis_edge 48 'more than 48 statements' many_statements
check "pairs to restructure" analysis_edge 24 'more than 600 pairs' many_pairs

# Rules, plans and models --------------------------------------------------------------------------

# The file, its list, the rule and `metadata` are four levels.
nested_yaml() {
    echo '  pattern: g(1)'
    echo "  metadata: {a: $(repeat $(($1 - 4)) '[')$(repeat $(($1 - 4)) ']')}"
}

# So many aliases of just under 64 KiB.
many_aliases() {
    echo '  pattern: g(1)'
    echo "  metadata: {a: &a $(repeat 65500 x), b: [$(repeat "$1" '*a, ')]}"
}

nested_regex() { echo "  pattern-regex: $(repeat "$1" '(')g$(repeat "$1" ')')"; }
many_groups() { echo "  pattern-regex: g$(repeat "$1" '()')"; }
large_count() { echo "  pattern-regex: g{1,$1}"; }

work_limit() {
    echo "int v = g($(repeat 2000 'x, ') x);" > in.c
    takes match -e 'g($...A, 1)' in.c
    [ ! -s said ] || die "said: $(head -c 500 said)"
    takes match -e "g($(repeat 12 '$...A%d, ') 1)" in.c
    grep -q 'reached the work limit' said || die "said: $(head -c 500 said)"
}

# A search tries repairs on what it cannot read. The code after the garbage must still be found.
endless_repairs() {
    { repeat 4000 'void f%d(void) { A(B(x) C(y, D z) E F) G H(I) ? : ; }\n' && echo 'int x = g(1);'; } > in.c
    takes match -e 'g(1)' in.c
    grep -q '^in.c:4001:9' out || die "found: $(head -c 500 out)"
}

# model_edge LIMIT WORDS WRITER - WRITER prints the start of a model. One that is within the limit
# is refused only for ending there.
model_edge() {
    nest 2 > in.c
    "$3" "$1" > my.model
    ends_with_error 'is cut short' --model=my.model in.c
    "$3" $(($1 + 1)) > my.model
    refuses "$2" --model=my.model in.c
}

many_threads() { printf 'c2omp-model 1\nmachine m\ntarget cpu\nthreads %d\n' "$1"; }

before_layers() {
    local prefix
    many_threads 1 && echo 'kind network'
    for prefix in '' log-; do
        sed -n "s/^FEATURE.*\"\(.*\)\".*/input $prefix\1 0 1 0 1/p" "$srcdir/emitter/model/features.def"
    done
}

many_layers() { before_layers && echo "layers $(repeat "$1" '1 ')"; }
wide_layer() { before_layers && echo "layers $1 1"; }

many_blocks() {
    nest 2 > in.c
    takes --target=gpu --stream=1000000 in.c
    limited --target=gpu --stream=1000001 in.c
    [ $? = 2 ] && grep -q 'from 1 to 1000000' said
}

check "the work limit" work_limit
check "endless repairs" endless_repairs
check "nested YAML" rule_edge 100 'deeper than the limit of 100' nested_yaml
check "many aliases" rule_edge 64 'more than the limit of 4 MiB' many_aliases
check "a nested regular expression" rule_edge 200 'deeper than the limit of 200' nested_regex
check "many groups" rule_edge 1000 'at most 1000 groups' many_groups
check "a large count" rule_edge 65535 'at most 65535' large_count
check "a large chunk" plan_edge 4096 'a chunk of 1 to 4096' 'schedule=dynamic,%d'
check "a large share of the caches" plan_edge 6400 'from 1% to 6400%' 'caches=%d%%'
check "many blocks" many_blocks
check "a model of many threads" model_edge 4096 'from 1 to 4096' many_threads
check "many layers" model_edge 8 'up to 8 values' many_layers
check "a wide layer" model_edge 1024 'from 1 to 1024' wide_layer
finish
