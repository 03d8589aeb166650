#!/bin/bash
# include-order.sh - A folder includes only itself and the folders before it.
. "$(dirname "$0")/harness/common.sh"

# lexer/include and emitter/templates hold data: C for users' programs, not for c2omp.
includes_only() {
    local folder=$1 allowed=$2
    cd "$srcdir/$folder" || exit
    ! find . \( -name include -o -name templates \) -prune -o \
        \( -name '*.[chly]' -o -name '*.def' \) ! -name scan.c ! -name '*.tab.c' \
        -exec grep -HnE '^ *# *include *"' {} + | grep -vE "include *\"(($allowed)/[^.]|config.h)"
}

# From a library, the linker takes either of two functions of one name, and says nothing.
names_are_unique() {
    ! nm -gP "$@" | awk '$2 == "T" { print $1 }' | sort | uniq -d | grep .
}

libraries=("$(dirname "$C2OMP")"/lib{c2omp,support}.a)
if [ -e "${libraries[0]}" ] && have nm; then
    check "no two functions share a name" names_are_unique "${libraries[@]}"
fi

allowed=
for folder in support lexer ast parser analysis matcher transform emitter driver; do
    allowed=${allowed:+$allowed|}$folder
    check "$folder/ includes only $allowed" includes_only "$folder" "$allowed"
done
finish
