#!/bin/bash
# database.sh - -p and --in-place.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# entry DIRECTORY FILE COMMAND
entry() {
    printf '{"directory": "%s", "file": "%s", "command": "%s"}' "$@"
}

# database ENTRY...
database() {
    local IFS=,
    mkdir -p build
    echo "[$*]" > build/compile_commands.json
}

translate() {
    "$C2OMP" --min-work=0 "$@"
}

threaded() {
    grep -q 'pragma omp parallel' "$1" || die "$1 has no threads"
}

loop='void f(int n, double *a) { for (int i = 1; i < n; i++) a[i] = VALUE; }'

gives_each_file_its_flags() {
    mkdir -p src 'my inc' build
    echo "$loop" > src/a.c && echo "${loop/f(/g(}" > src/b.c && echo 'class x {};' > src/x.cc
    printf '#include <v.h>\n%s\n' "${loop/f(/h(}" > 'src/é😀.c' && echo '#define VALUE 1' > 'my inc/v.h'
    echo '"-I../my inc"' > build/flags
    database "$(entry "$PWD/build" ../src/a.c "ccache cc '-DVALUE=(i + 1)' -O2 -o a.o -c ../src/a.c")" \
        "$(entry "$PWD" "$PWD/src/b.c" 'cc -DVALUE=\"a[i - 1] * a[i - 1]\" -c src/b.c')" \
        '{"directory": ".", "file": "../src/\u00e9\ud83d\ude00.c", "output": null, "n": [1.5e3, {}],
          "arguments": ["cc", "@flags", "-c", "..\/src\/é😀.c"]}' \
        "$(entry "$PWD" src/x.cc 'c++ -c src/x.cc')" "$(entry "$PWD" src/a.c 'cc -cc1 -x c++ src/a.c')"
    translate -p build --out-dir omp --report=r.json 2> err && [ ! -s err ] || die "$(cat err)"
    threaded omp/src/a.c && threaded 'omp/src/é😀.c' && cmp src/b.c omp/src/b.c || die "b.c changed"
    [ ! -e omp/src/x.cc ] && grep -q '"file": "src/b.c".*' r.json || die "wrong files"
    translate -p build/compile_commands.json src/a.c | cmp - omp/src/a.c || die "one file differs"
    translate -p build --diff > patch && translate -p build --in-place || die "failed"
    rm src/x.cc && diff -r src omp/src && patch -sR -p0 < patch && ! grep -r omp src
}

write_caller_and_callee() {
    echo 'double weight(int); double a[99];
          int main(void) { for (int i = 0; i < 99; i++) a[i] = weight(i); return a[98] != 98; }' > main.c
    printf '%s\n' 'int calls; double weight(int i) {' '#ifndef QUIET' 'calls++;' '#endif' \
        'return i; }' > weight.c
}

# What weight.c needs of its own flags is not asked of main.c's.
follows_calls() {
    write_caller_and_callee
    database "$(entry .. main.c 'cc -c main.c')" "$(entry .. weight.c 'cc -DQUIET -c weight.c')"
    translate -p build main.c -o out.c && threaded out.c && ! grep QUIET out.c
}

distrusts_a_file_that_is_built_twice() {
    write_caller_and_callee
    local first
    first=$(entry .. main.c 'cc -c main.c'),$(entry .. weight.c 'cc -DQUIET -c weight.c')
    database "$first" "$(entry .. ./weight.c 'cc -DQUIET -fPIC -DPIC -c weight.c')"
    translate -p build --out-dir omp && threaded omp/main.c
    database "$first" "$(entry .. ./weight.c 'cc -c weight.c')"
    translate -p build --out-dir omp && cmp main.c omp/main.c
}

# a[i + N] and, in set(), a[i + N] are one element only if both files get the same N.
keeps_constants_apart() {
    echo 'void set(int *a, int i) { a[i + N] = i; }' > set.c
    echo 'void set(int *, int);
          void f(int *a, int n) { for (int i = 0; i < n; i++) { set(a, i); a[i + N]++; } }' > f.c
    local same
    same=$(entry .. f.c 'cc -DN=1 f.c'),$(entry .. set.c 'cc -DN=1 set.c')
    database "$same"
    translate -p build f.c --explain 2>&1 > /dev/null | grep '\[independent' || die "not proved"
    database "$same" "$(entry .. set.c 'cc -DN=2 set.c')"
    ! translate -p build f.c --explain 2>&1 > /dev/null | grep '\[independent' || die "two builds"
    database "$(entry .. f.c 'cc -DN=1 f.c')" "$(entry .. set.c 'cc -DN=2 set.c')"
    ! translate -p build f.c --explain 2>&1 > /dev/null | grep '\[independent'
}

leaves_what_it_cannot_prove() {
    local name
    for name in good types twice cross plus; do
        echo "${loop/f(/$name(}" > $name.c
    done
    { echo '#include "good.c"' && echo "$loop"; } > outer.c
    database "$(entry .. outer.c 'cc -DVALUE=1 outer.c')" \
        "$(entry .. good.c 'cc -DVALUE=1 good.c')" "$(entry .. made.c 'cc made.c')" \
        "$(entry .. types.c 'cc -DVALUE=1 -fshort-enums types.c')" \
        "$(entry .. twice.c 'cc -DVALUE=i twice.c')" "$(entry .. twice.c 'cc -DVALUE=a[0]++ twice.c')" \
        "$(entry .. cross.c 'avr-gcc -DVALUE=1 cross.c')" "$(entry .. plus.c 'g++ -DVALUE=1 plus.c')"
    translate -p build --out-dir omp 2> err && threaded omp/good.c
    for name in types twice cross outer; do
        cmp $name.c omp/$name.c && grep -q "'$name.c' is left as it is" err || die "$(cat err)"
    done
    [ ! -e omp/plus.c ] && grep -q "'made.c' does not exist" err
}

refuses_bad_input() {
    echo "$loop" > a.c && cp a.c before && echo 'int = ;' > bad.c
    database "$(entry .. a.c 'cc -DVALUE=1 a.c')" "$(entry .. bad.c 'cc bad.c')"
    fails 1 'bad.c:1:' -p build --in-place && cmp a.c before || die "a.c changed"
    translate -p build a.c -o out.c 2> err && threaded out.c && grep -q "'bad.c' is not read" err ||
        die "$(cat err)"
    fails 2 'several need' -p build
    fails 1 'no entry' -p build before
    fails 2 'overwrite an input' -p build a.c -o build/compile_commands.json
    fails 1 'cannot read' -p . --diff
    local text
    for text in '' '[' '[] x' '{}' '[1]' '[{"a" 1}]' '["\x"]' '["\u0000"]' '["\ud800"]' '["' '[tru]' \
        '[{"directory": "..", "file": "a.c"}]' "[$(entry .. a.c "cc 'a.c")]" \
        '[{"directory": "..", "file": "a.c", "arguments": [1]}]' "$(printf '[%.0s' {1..999})"; do
        printf %s "$text" > db.json
        fails 1 db.json:1: -p db.json --diff
    done
    echo '[]' > db.json && fails 1 'no C file' -p db.json --diff
}

replaces_in_place() {
    mkdir real
    echo "${loop/VALUE/1}" > real/a.c && chmod 751 real/a.c && ln -s real/a.c a.c
    echo 'int plain;' > plain.c && touch -t 200001010000 plain.c old && chmod 444 plain.c
    translate --in-place --diff a.c plain.c | grep -q '^+.*omp' && ! grep omp a.c || die "--diff"
    translate --in-place a.c plain.c > out && [ ! -s out ] && threaded real/a.c
    [ -L a.c ] && [[ $(ls -l real/a.c) = -rwxr-x--x* ]] || die "the link or the mode is lost"
    [ ! plain.c -nt old ] && [ "$(ls -A real)" = a.c ] || die "other files are touched"
    touch -t 200001010000 a.c && translate --in-place a.c && [ ! a.c -nt old ] || die "not settled"
    fails 2 'names of the files' --in-place
    fails 2 'cannot be used' --in-place a.c -o b.c
    fails 2 'same file' --in-place a.c real/a.c
    fails 2 'regular files' --in-place /dev/null
    fails 2 'overwrite an input' --in-place a.c --report=real/a.c
}

for test in gives_each_file_its_flags follows_calls distrusts_a_file_that_is_built_twice \
    keeps_constants_apart leaves_what_it_cannot_prove refuses_bad_input replaces_in_place; do
    check "$test" "$test"
done
finish
