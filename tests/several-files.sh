#!/bin/bash
# several-files.sh - Programs of several files: --out-dir and --with.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# app/main.c and lib/fill.c, each with one parallel loop and a header called local.h.
make_project() {
    mkdir app lib
    printf '#define N 100000\nvoid fill(double *a, int n);\n' > app/local.h
    echo '#define FACTOR 3' > lib/local.h
    cat > app/main.c << 'END'
#include "local.h"
#include <stdio.h>
static double a[N];
int main(void)
{
    fill(a, N);
    for (int i = 0; i < N; i++)
        a[i] = a[i] * a[i] + 1;
    printf("%g\n", a[N - 1]);
}
END
    cat > lib/fill.c << 'END'
#include "local.h"
void fill(double *a, int n)
{
    for (int i = 0; i < n; i++)
        a[i] = FACTOR * i;
}
END
}

# tree_is FOLDER PATH... - It holds just these files.
tree_is() {
    local folder=$1 found
    shift
    found=$(cd "$folder" && find . -type f | sed 's|^\./||' | sort | xargs)
    [ "$found" = "$*" ] || die "$folder holds '$found' instead of '$*'"
}

mirror_builds_and_agrees() {
    make_project
    succeeds --min-work=0 --out-dir new/mirror app/main.c lib/fill.c
    [ ! -s out ] || die "output despite --out-dir"
    tree_is new/mirror app/main.c lib/fill.c
    for file in app/main.c lib/fill.c; do
        contains "new/mirror/$file" "#pragma omp parallel"
        gcc -fopenmp -iquote "$(dirname $file)" -c "new/mirror/$file" || exit
    done
    gcc -fopenmp main.o fill.o -o parallel && gcc app/main.c lib/fill.c -o serial || exit
    [ "$(OMP_NUM_THREADS=3 ./parallel)" = "$(./serial)" ] || die "the programs differ"

    cd new/mirror && cp ../../app/local.h app && cp ../../lib/local.h lib || exit
    succeeds --min-work=0 --diff app/main.c lib/fill.c
    [ ! -s out ] || die "a second run changes: $(cat out)"
}

paths_stay_inside_the_mirror() {
    make_project
    ln -s lib link
    succeeds --out-dir 1 "$PWD/app/main.c" ./app/..//lib/fill.c
    tree_is 1 app/main.c lib/fill.c
    succeeds --out-dir=2/ link/fill.c
    tree_is 2 link/fill.c
    cd app || exit
    succeeds --out-dir 3 main.c ../lib/fill.c
    tree_is 3 app/main.c lib/fill.c
    succeeds --out-dir "$PWD/4" ../lib/fill.c
    tree_is 4 fill.c
}

with_reads_but_does_not_translate() {
    make_project
    succeeds --min-work=0 --out-dir mirror app/main.c --with lib/fill.c --report=report.txt
    tree_is mirror app/main.c
    ! grep fill.c: report.txt || die "a file that is only read is reported"
    succeeds --min-work=0 -Iapp --with=lib/fill.c --with ./lib/fill.c < app/main.c
    cmp out mirror/app/main.c || exit
    succeeds --out-dir both --with lib/fill.c --with app/main.c app/main.c lib/fill.c
    tree_is both app/main.c lib/fill.c
    fails 1 "cannot read 'absent.c'" app/main.c --with absent.c
    fails 2 "would overwrite" app/main.c --with lib/fill.c -o lib/fill.c
}

with_gives_the_proof_its_callees() {
    echo 'double f(int); void g(double *a) { for (int i = 0; i < 99; i++) a[i] = f(i); }' > in.c
    echo 'double f(int i) { return i / 2.0; }' > harmless.c
    echo 'static int calls; double f(int i) { return calls = calls / 2 + i; }' > harmful.c
    says "[unknown, none]"
    says "[independent, threads]" --with harmless.c
    says ", none]" --with harmful.c
}

reports_cover_all_files() {
    make_project
    "$C2OMP" --explain --report=- --out-dir mirror lib/fill.c app/main.c > out 2> err || exit
    cmp out err || exit
    [ "$(cut -d: -f1,2 out | xargs)" = "lib/fill.c:4 app/main.c:7" ] || die "$(cat out)"
    succeeds --dump=loops app/main.c lib/fill.c
    [ "$(cut -d' ' -f1,2 out | xargs)" = "==> app/main.c main:1 (line ==> lib/fill.c fill:1 (line" ] ||
        die "$(cat out)"
}

patch_gives_the_mirror() {
    make_project
    succeeds --min-work=0 --out-dir mirror app/main.c lib/fill.c
    succeeds --min-work=0 --out-dir unused --diff app/main.c lib/fill.c
    [ ! -e unused ] || die "--diff made the folder"
    patch -s -p0 -F0 < out && cmp app/main.c mirror/app/main.c && cmp lib/fill.c mirror/lib/fill.c
}

clashes_are_bad_usage() {
    make_project
    ln app/main.c twin.c
    mkdir linked && touch linked/one.c && ln -s one.c linked/twin.c && cp twin.c one.c
    fails 2 "are the same file" --out-dir mirror app/main.c ./app/main.c
    fails 2 "are the same file" --out-dir mirror app/main.c twin.c
    fails 2 "would be the same file" -Iapp --out-dir linked one.c twin.c
    fails 2 "would overwrite" --out-dir . app/main.c
    fails 2 "would overwrite" --out-dir mirror/.. app/main.c
    fails 2 "would overwrite" --out-dir linked one.c linked/one.c
    fails 2 "would overwrite" --out-dir linked one.c --with linked/one.c
    fails 2 "different files" --out-dir mirror app/main.c --report=mirror/app/main.c
    fails 2 "needs the names" --out-dir mirror
    fails 2 "standard input" --out-dir mirror app/main.c -
    fails 2 "cannot be used together" --out-dir mirror -o x.c app/main.c
    fails 2 "one file at a time" -E app/main.c lib/fill.c
    only_files app err lib linked one.c out twin.c
}

failure_writes_nothing() {
    make_project
    echo 'int broken(;' > bad.c
    fails 1 "bad.c:1:" --out-dir mirror app/main.c bad.c
    fails 1 "bad.c:1:" --out-dir mirror app/main.c --with bad.c
    fails 1 "cannot write 'absent/r.txt'" --out-dir mirror/deep app/main.c --report=absent/r.txt
    [ ! -e mirror ] || die "folders are left behind"
    mkdir -p mirror/app && echo kept | tee mirror/app/main.c > mirror/lib
    fails 1 "cannot write 'mirror/lib/fill.c'" --out-dir mirror app/main.c lib/fill.c
    tree_is mirror app/main.c lib
    [ "$(cat mirror/app/main.c)" = kept ] || die "a file was touched"
}

for test in mirror_builds_and_agrees paths_stay_inside_the_mirror \
    with_reads_but_does_not_translate with_gives_the_proof_its_callees reports_cover_all_files \
    clashes_are_bad_usage failure_writes_nothing; do
    check "$test" "$test"
done
if have patch; then check patch_gives_the_mirror patch_gives_the_mirror; else lacking patch; fi
finish
