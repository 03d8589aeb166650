#!/bin/bash
# guide.sh - Follows docs/guide.md as a reader would: saves its files, and runs its commands.
# With UPDATE=1, it writes what they print into the guide.
. "$(dirname "$0")/harness/common.sh"

guide=$srcdir/docs/guide.md

# Prints the guide, with each command's output as it is now.
follow() {
    local line block= file=
    while IFS= read -r line <&3; do
        if [[ $line = '```'* ]]; then
            block=${line#'```'} file=
        elif [ "$block" = console ]; then
            [[ $line = '$ '* ]] || continue
            echo "$line"
            bash -c "${line#'$ '}" 2>&1 || echo "exit status $?"
            continue
        elif [ -n "$block" ]; then
            [ -n "$file" ] || read -r _ file _ <<< "$line"
            printf '%s\n' "$line" >> "$file"
        fi
        printf '%s\n' "$line"
    done 3< "$guide"
}

is_true() {
    mkdir bin
    ln -s "$C2OMP" bin/c2omp
    ln -s "$(command -v gcc)" bin/cc
    PATH=$PWD/bin:$PATH follow > "$scratch/guide.md"
    [ -z "${UPDATE:-}" ] || cp "$scratch/guide.md" "$guide"
    ! grep '^exit status' "$scratch/guide.md" || die "a command failed"
    diff -u "$guide" "$scratch/guide.md"
}

if [ -x "$(dirname "$C2OMP")/compile-rules" ] && have gcc; then
    check "the guide's commands print what it says" is_true
else
    lacking "libyaml and gcc"
fi
finish
