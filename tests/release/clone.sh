#!/bin/bash
# clone.sh [CONFIGURE OPTION]... - A clone of the last commit, built in another folder and installed
# under another prefix, must work once both folders are gone.
. "$(dirname "$0")/../harness/common.sh"

prefix=$scratch/prefix

installs() {
    git clone --quiet --depth=1 "file://$srcdir" checkout && autoreconf -i checkout || exit
    mkdir build
    (cd build && ../checkout/configure --quiet --prefix="$prefix" "$@" &&
        make -s -j"${JOBS:-$(nproc)}" install) || exit
    ! git -C checkout status --porcelain | grep . || die "git should ignore these"
}

translates() {
    local example
    cp "$srcdir"/examples/*.c .
    for example in *.c; do
        "$prefix/bin/c2omp" "$example" -o got && "$C2OMP" "$example" | cmp - got || exit
    done
}

reads_rules() {
    echo 'rules: [{id: r, message: m, severity: INFO, languages: [c], pattern: f($X)}]' > r.yaml
    echo 'int g(void) { return f(1); }' > in.c
    "$prefix/bin/c2omp" match --rules r.yaml in.c | grep '^in.c:1:22:'
}

check "a clone builds and installs" installs "$@" # and check deletes its folder
check "what it installed translates as the build under test does" translates
check "it reads rule files" reads_rules
finish
