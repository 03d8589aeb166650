#!/bin/bash
# closed.sh TARBALL - The release on machines that have next to nothing. Each is a folder that
# chroot makes the whole file system, so what is not copied into it cannot be found. For Debian and
# Ubuntu; it needs root or sudo.
. "$(dirname "$0")/../harness/common.sh"
. "$srcdir/build-aux/packages.sh"

tarball=$(absolute "$1")
closed=$scratch/closed # has a C compiler and make
empty=$scratch/empty   # has nothing
examples=(heat markov nbody)

# What any Unix has, and configure takes for granted.
utilities=(sh awk basename cat chmod cksum cmp cp cut diff dirname env expr find grep head id install
    ln ls mkdir mv od rm rmdir sed sleep sort touch tr uname uniq wc)

# The files of gcc, binutils, make and libc.
toolchain() {
    local program programs
    programs=$(for program in "${utilities[@]}" cc gcc as ld ar ranlib make; do
        PATH=/usr/bin type -P "$program"
    done && gcc -print-prog-name=cc1 && gcc -print-prog-name=collect2)
    echo "$programs" /bin/sh
    gcc -print-file-name=liblto_plugin.so && gcc -print-file-name=libgomp.spec
    xargs ldd <<< "$programs" | grep -oP '\s\K/\S+'
    dpkg -L libc6 libc6-dev linux-libc-dev libgcc-s1 libgomp1 "libgcc-$(gcc -dumpversion)-dev" |
        grep -E '/include/|\.(a|o|so[.0-9]*|spec)$' | grep -vE '/gconv/|san[._]'
}

furnish() {
    mkdir -p "$closed"/{dev,tmp,work} "$empty"
    toolchain | tr ' ' '\n' | sort -u | tar -chf - --no-recursion -T - 2> /dev/null |
        tar -xf - -C "$closed"
    as_root cp -a /dev/null "$closed/dev/" &&
        tar -xzf "$tarball" -C "$closed/work" --strip-components=1
}

# inside ROOT COMMAND... - As this user, with an empty environment but for an empty PATH.
inside() {
    as_root env -i PATH= "$(PATH=$PATH:/usr/sbin type -P chroot)" --userspec="$(id -u):$(id -g)" "$@"
}

on_closed() {
    inside "$closed" /bin/sh -ec "export PATH=/usr/bin; cd /work; $1"
}

has_no_tools() {
    ! find "$closed" -path "$closed/work" -prune -o -print |
        grep -E '/(lib)?(flex|lex|bison|yacc|m4|yaml|check|clang|python|perl|bash|auto(conf|make))\b' ||
        die "these should not be there"
}

# A copy that keeps no times, as from a stick, may make the sources look newer than what was made
# from them.
builds() {
    (cd "$closed/work" && find . -name '*.[ly]' -o -name '*.a[cm]' -o -name '*.yaml' | xargs touch)
    on_closed "./configure --quiet --enable-werror CFLAGS=-O0; make -s -j${JOBS:-$(nproc)}"
}

# translates COMMAND... - As the build under test does, though that may have more tools.
translates() {
    local example
    for example in "${examples[@]}"; do
        "$@" < "$srcdir/examples/$example.c" > got.c 2> said || die "$(cat said)"
        [ ! -s said ] || die "$(cat said)"
        "$C2OMP" < "$srcdir/examples/$example.c" | cmp - got.c || exit
    done
}

installs() {
    on_closed "make -s install" && translates on_closed /usr/local/bin/c2omp
}

output_runs() {
    on_closed "/usr/local/bin/c2omp examples/markov.c -o /tmp/out.c
        cc -O2 -fopenmp /tmp/out.c -o /tmp/out -lm; /tmp/out" > got || exit
    gcc -O2 "$srcdir/examples/markov.c" -o serial -lm && ./serial > want || exit
    awk -v tolerance=1e-9 -f "$srcdir/tests/harness/same-output.awk" want got
}

says_that_rules_need_libyaml() {
    ! on_closed "./c2omp --rules patterns/gemm.yaml examples/heat.c" 2> said || die "it read them"
    grep libyaml said || die "$(cat said)"
}

uninstalls() {
    on_closed "make -s uninstall" || exit
    ! find "$closed/usr/local" ! -type d | grep . || die "these are left"
}

static_stands_alone() {
    on_closed "make -s static" && cp "$closed/work/c2omp-static" "$empty/c2omp" || exit
    translates inside "$empty" /c2omp
}

# reads_headers COMMAND... - Every header of ISO C, in the dialects that choose other parts of them.
reads_headers() {
    local dialect
    printf '#include <%s.h>\n' assert complex ctype errno fenv float inttypes iso646 limits locale \
        math setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib \
        stdnoreturn string tgmath threads time uchar wchar wctype omp unistd sys/time > all.c
    echo '_Static_assert(INT_MAX == INT32_MAX && sizeof(FILE) > sizeof(size_t), "");' >> all.c
    for dialect in -std=c99 -std=gnu17 -std=c23 -D_GNU_SOURCE -D_XOPEN_SOURCE=700; do
        "$@" $dialect < all.c 2>&1 | cmp - all.c || die "$("$@" $dialect < all.c 2>&1)"
    done
}

# A machine with another version of gcc has no folder where configure saw the compiler's headers.
prefers_the_machines_headers() {
    rm -r "$closed$(gcc -print-file-name=include)"
    echo '#define MACHINE its_own' >> "$closed/usr/include/stdio.h"
    printf '#include <stdio.h>\nMACHINE\n' | on_closed "./c2omp-static -E" | grep its_own || exit
    reads_headers inside "$closed" /work/c2omp-static
}

furnish || die "the closed machine cannot be set up"
check "the closed machine has no flex, bison, libyaml, Check, clang or Python" has_no_tools
check "the tarball builds there" builds
check "it installs and translates" installs
check "a translation builds and runs" output_runs
check "--rules says what it lacks" says_that_rules_need_libyaml
check "make uninstall leaves no file" uninstalls
check "c2omp-static translates where it is the only file" static_stands_alone
check "it carries the standard headers" reads_headers inside "$empty" /c2omp
check "it prefers the machine's own" prefers_the_machines_headers
finish
