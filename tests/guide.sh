#!/bin/bash
# guide.sh - Follows docs/guide.md as a reader would: saves its files, and runs its commands.
# With UPDATE=1, it writes what they print into the guide.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/document.sh"

guide_is_true() {
    mkdir bin
    ln -s "$C2OMP" bin/c2omp
    PATH=$PWD/bin:$PATH is_true "$srcdir/docs/guide.md"
}

if [ -x "$(dirname "$C2OMP")/compile-rules" ] && have gcc; then
    check "the guide's commands print what it says" guide_is_true
else
    lacking "libyaml and gcc"
fi
finish
