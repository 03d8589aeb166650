#!/bin/bash
# templates.sh - The scans that guards call agree with brute force, for each kind of integer.
. "$(dirname "$0")/harness/common.sh"

scans_agree() {
    gcc -std=c89 -O1 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all \
        -I"$srcdir" -DHOLE_NUMBER="$1" "$srcdir/tests/templates/scans_check.c" -o program &&
        ./program
}

if ! have gcc; then
    lacking gcc
    finish
fi
for type in 'signed char' int 'unsigned long'; do
    check "scans of $type" scans_agree "$type"
done
finish
