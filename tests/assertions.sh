#!/bin/bash
# assertions.sh - Assertions that must be refused, and side files.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# program [LINE TEXT] - With the pragma TEXT on one of its empty lines.
program() {
    awk -v line="${1:-0}" -v text="${2:-}" '{ print NR == line ? "#pragma " text : $0 }' << 'END'
struct grid { int rows; double *cells; };

double weight(int k);

static void step(int count, double *a, double *b, int *index, struct grid *g, double scale)
{

    int i = 0;

    for (i = 0; i < count; i++) {
        double local = scale;

        for (int j = 0; j < count; j++)
            a[j] = b[j] *

                   local;
    }

    a[0] = 1;
}
END
}

# refuses LINE TEXT MESSAGE
refuses() {
    program "$1" "$2" > in.c
    fails 1 "$3" in.c
    contains err "in.c:$1:1: error: "
}

misspelt() {
    refuses 9 "c2omp independant" "did you mean 'independent'?"
    refuses 9 "c2omp serial no_alias(a, b)" "did you mean 'noalias'?"
    refuses 9 "c2omp parallel" "there are serial, independent, "
    refuses 9 "c2omp" "an assertion is missing"
    refuses 9 "c2opm serial" "did you mean 'c2omp'?"
    refuses 9 "c2omp assume(cuont > 0)" "did you mean 'count'?"
    refuses 9 "c2omp assume(g->row > 0)" "did you mean 'rows'?"
    refuses 9 "c2omp assume(g.rows > 0)" "did you mean '->'?"
    refuses 9 "c2omp private(local)" "no variable 'local' is in scope"
    refuses 4 "c2omp assume(i > 0)" "no variable 'i' is in scope"
    refuses 9 "c2omp noalias(a, k)" "no variable 'k' is in scope"
}

malformed() {
    refuses 9 "c2omp region(grid)" "takes no operands"
    refuses 9 "c2omp private" "as in private(work)"
    refuses 9 "c2omp private()" "expected a name before ')'"
    refuses 9 "c2omp noalias(a b)" "expected ')' before 'b'"
    refuses 9 "c2omp noalias(a, b" "expected ')' at the end"
    refuses 9 "c2omp noalias(a, a)" "'a' is listed twice"
    refuses 9 "c2omp independent(a)" "takes no operands"
    refuses 9 "c2omp independent," "an assertion is missing"
    refuses 9 "c2omp injective(a)" "arrays of integers"
    refuses 9 "c2omp injective(count)" "arrays of integers"
    refuses 9 "c2omp assume(count)" "one of < <= > >= =="
    refuses 9 "c2omp assume(count != 1)" "before '!='"
    refuses 9 "c2omp assume(0 < i < count)" "expected '&&' or ')' before '<'"
    refuses 9 "c2omp assume(i < 1 || i > 2)" "before '||'"
    refuses 9 "c2omp assume(scale > 0)" "'scale' is not one"
    refuses 9 "c2omp assume(count > 0.5)" "'0.5' is not an integer"
    refuses 9 "c2omp assume(count[0] > 0)" "not an array or a pointer"
    refuses 9 "c2omp assume(weight(1) > 0)" "cannot hold a call"
    refuses 9 "c2omp assume(i < 4000000000 * 4000000000)" "passes 2^63"
    refuses 9 "c2omp assume(i < 1$(printf ' * (i + count)%.0s' {1..40}))" "too many terms"
    refuses 9 "c2omp assume(i < $(printf '(%.0s' {1..5000}))" "nested more than"
}

misplaced() {
    refuses 18 "c2omp independent" "'independent' is misplaced; it goes directly before a loop"
    refuses 18 "c2omp noalias(a, b)" "is misplaced"
    refuses 15 "c2omp serial" "is misplaced"
    refuses 9 "c2omp pure" "before the declaration or definition of a function"
    refuses 7 "c2omp private(a)" "is misplaced"
    refuses 2 "c2omp region" "before the declaration of a struct"
    refuses 4 "c2omp independent" "is misplaced"
    refuses 2 "c2omp assume(k > 0)" "is misplaced"
}

# side LINE... - Writes the side file, and the program.
side() {
    printf '%s\n' "$@" > side.txt
    program > in.c
}

side_file_does_what_pragmas_do() {
    local pragma_line address text
    while read -r pragma_line address text; do
        program "$pragma_line" "c2omp $text" > in.c
        succeeds --dump=assertions in.c
        sed 's/, from line [0-9]*//' out > want
        grep -q '^    \|pure' want || die "'$text' has no effect"
        side "# a comment" "" $'\t'"$address  $text # another"$'\r'
        succeeds --dump=assertions --assertions=side.txt in.c
        sed 's/, from line [0-9]*//' out | diff want - || die "for $address $text"
    done << 'END'
9 step:1 independent private(a) noalias(a, b)
9 in.c:10 assume(count < g->rows)
12 step:1.1 serial
12 in.c:step:1.1 private(local)
12 "./in.c:13" independent
4 step noalias(a, b), injective(index)
4 in.c:5 serial pure
2 weight pure
2 in.c:3 pure
END
}

side_files_find_their_sources() {
    mkdir src notes
    program > src/in.c
    echo '../src/in.c:10 serial' > notes/one.txt
    echo 'in.c:13 serial' > notes/two.txt
    succeeds --assertions notes/one.txt --assertions notes/two.txt --min-work=0 src/in.c
    cmp src/in.c out || exit
    printf '<stdin>:10 serial\nsrc/in.c:13 serial' > side.txt
    succeeds --assertions=side.txt --min-work=0 < src/in.c
    cmp src/in.c out
}

# refuses_entry ENTRY MESSAGE ARGUMENT...
refuses_entry() {
    side "weight pure" "$1"
    fails 1 "$2" --assertions=side.txt in.c "${@:3}"
    contains err "side.txt:2:1: error: "
}

bad_entries() {
    refuses_entry "stpe:1 serial" "did you mean 'step:1'?"
    refuses_entry "step:2 serial" "matches no loop or function"
    refuses_entry "in.c:11 serial" "the line of a loop's keyword"
    refuses_entry "other.c:10 serial" "does not read 'other.c'"
    refuses_entry "step:1" "and then assertions"
    refuses_entry "in.c serial" "expected FUNCTION, FILE:LINE"
    refuses_entry "step:1 seriall" "did you mean 'serial'?"
    refuses_entry "step:1 private(local)" "no variable 'local'"
    refuses_entry "step:1 pure" "is misplaced"
    refuses_entry "weight assume(k > 0)" "need its definition"
    program > twin.c
    refuses_entry "step:1 serial" "is ambiguous" --with twin.c
    side "twin.c:step:1 serial"
    succeeds --assertions=side.txt in.c --with twin.c
    fails 1 "cannot read 'absent.txt'" --assertions=absent.txt in.c
    fails 2 "would overwrite" --assertions=side.txt in.c -o side.txt

    side "step:1 noalias(a, b)"
    succeeds --min-work=0 in.c -o in.c
    fails 1 "already translated" --assertions=side.txt in.c
}

serial_keeps_kernels_away() {
    cat > in.c << 'END'
void multiply(int n, double *c, const double *a, const double *b)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            _Pragma("c2omp assume(n > 0)") for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
END
    says ", kernel]"
    echo 'multiply:1.1 serial' > side.txt
    says "in.c:4:9: remark: " --assertions=side.txt
    contains err "a loop inside it must be left as it is"
    ! grep c2omp_gemm out || die "the kernel is used"
}

report_names_what_it_rests_on() {
    cat > in.c << 'END'
double weight(int k);
void f(int n, double *restrict a)
{
#pragma c2omp assume(n < 99)
    for (int i = 0; i < n; i++)
        a[i] = weight(i);
    for (int i = 0; i < n; i++)
        a[i] = i;
}
END
    printf 'weight pure\nf:2 serial\n' > side.txt
    succeeds --min-work=0 --assertions=side.txt --report=report.json in.c
    holds '[.loops[] | [.verdict, .action]] == [["asserted", "threads"], ["independent", "none"]]'
    holds '[.loops[].assertions | map([.file, .line, .text])] ==
        [[["side.txt", 1, "pure"]], [["side.txt", 2, "serial"]]]'
}

for test in misspelt malformed misplaced side_file_does_what_pragmas_do \
    side_files_find_their_sources bad_entries serial_keeps_kernels_away; do
    check "$test" "$test"
done
if have jq; then
    check report_names_what_it_rests_on report_names_what_it_rests_on
else
    lacking jq
fi
finish
