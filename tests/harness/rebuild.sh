# rebuild.sh - For tests that change c2omp's source and run make.
# shellcheck shell=bash

build=$(dirname "$C2OMP")

# build_setting NAME - As the build under test has it.
build_setting() {
    sed -n "s/^$1 = //p" "$build/Makefile"
}

# Makes the current folder a copy of the project that has the objects of the build under test. make
# there compiles a .c file that changes, but not those that include a header that does. So a test may
# add to a header, but not change a layout or a number.
copy_build() {
    local part
    local folders=(support lexer ast parser analysis matcher transform emitter driver)
    (cd "$srcdir" && tar -cf - --exclude='*.o' --exclude=.deps aclocal.m4 config.h.in configure \
        configure.ac Makefile.am Makefile.in build-aux docs "${folders[@]}" kernels patterns) |
        tar -xf - || exit
    chmod -R u+w .
    unset MAKELEVEL MFLAGS
    export MAKEFLAGS=-j2
    ./configure --disable-dependency-tracking --enable-werror CC="$(build_setting CC)" \
        CFLAGS="$(build_setting CFLAGS) -O0" > configure.log 2>&1 || die "$(tail configure.log)"
    for part in .dirstamp '*.o'; do
        (cd "$build" && find "${folders[@]}" -name "$part" | tar -cf - -T -) | tar -xmf - || exit
    done
}
