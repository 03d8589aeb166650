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

allowed=
for folder in support lexer ast parser analysis matcher transform emitter driver; do
    allowed=${allowed:+$allowed|}$folder
    check "$folder/ includes only $allowed" includes_only "$folder" "$allowed"
done
finish
