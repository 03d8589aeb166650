#!/bin/sh
# copy-headers.sh COMPILER... - Copies the C library's common headers, and all that they include,
# into host/headers/. c2omp-static carries them for machines that have none.
set -eu

common="alloca assert complex ctype dirent errno fcntl fenv getopt inttypes libgen limits locale
    malloc math memory pthread sched setjmp signal stdint stdio stdlib string strings sys/mman
    sys/param sys/resource sys/stat sys/time sys/times sys/types sys/wait tgmath threads time uchar
    unistd wchar wctype"

rm -rf host/headers
mkdir host/headers
for name in $common; do
    printf '#if __has_include(<%s.h>)\n#include <%s.h>\n#endif\n' "$name" "$name"
done > host/headers/all.c
needed=$(for dialect in -ansi -std=gnu17 -D_GNU_SOURCE; do
    "$@" $dialect -M host/headers/all.c || exit
done)
rm host/headers/all.c

# lexer/include/ stands in for the compiler's own.
compilers=$("$@" -print-file-name=include)

echo "$needed" | tr ' ' '\n' | sort -u | while read -r path; do
    # Its name is what follows the longest of the folders that it lies in.
    name=
    while read -r folder; do
        case $path in
        "$compilers"/*) ;;
        "$folder"/*) name=${path#"$folder"/} ;;
        esac
    done << END
$(sort host/include-path.txt)
END
    [ -n "$name" ] || continue
    mkdir -p "$(dirname "host/headers/$name")"
    cat "$path" > "host/headers/$name"
done
