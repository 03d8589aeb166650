#!/bin/bash
# tour.sh - Follows docs/tour.md in a copy of the project: runs its commands, and applies, builds and
# tries the solutions of its exercises. With UPDATE=1, it rewrites their output and the picture.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/document.sh"
. "$(dirname "$0")/harness/rebuild.sh"

tour=$srcdir/docs/tour.md
picture=$srcdir/docs/tour-deps.svg

shows_every_pass() {
    local pass
    for pass in $("$C2OMP" --list-passes | cut -d' ' -f1); do
        grep -qE "^\\$ .*--dump=$pass " "$tour" || die "docs/tour.md must show --dump=$pass"
    done
}

# The layout depends on the version of Graphviz and on the fonts.
labels_in() {
    sed -n 's|.*>\(.*\)</text>$|\1|p' "$1" | sort
}

tour_is_true() {
    cp "$C2OMP" c2omp
    if runs_outputs; then
        copy_build
        is_true "$tour"
    else
        sed '/^## Exercises/q' "$tour" > passes.md
        is_true passes.md
    fi
    [ -z "${UPDATE:-}" ] || cp deps.svg "$picture"
    diff <(labels_in "$picture") <(labels_in deps.svg) || die "the picture is out of date"
}

# What the source says must reach the picture as text, whatever bytes it is made of.
labels_stay_text() {
    printf 'const char *s = "\\\\N \\" &lt; <b> \xff";\n' > 'a"b.c'
    printf 'const char *t = "%020000d";\n' 0 >> 'a"b.c'
    "$C2OMP" --dump=ast.dot 'a"b.c' | dot -Tsvg > tree.svg 2> said && [ ! -s said ] ||
        die "$(cat said)"
    labels_in tree.svg | grep -qF 'a&quot;b.c' || die "the title is lost"
    labels_in tree.svg | grep -F '&quot;\\N \&quot; &amp;lt; &lt;b&gt; '$'\xef\xbf\xbd'
}

every_loop_is_drawn() {
    local input
    for input in "$srcdir"/tests/golden/deps/*.c; do
        # shellcheck disable=SC2046 # the flags are several words
        "$C2OMP" $(header flags "$input") --dump=deps.dot "$input" 2> /dev/null || exit
    done > all.dot
    dot -Tcanon all.dot > read.dot 2> said && [ ! -s said ] || die "$(cat said)"
    diff <(grep -ohE '\S+ \(line [0-9]+\): \w+' "$srcdir"/tests/golden/deps/*.deps) \
        <(grep -oP 'label="\K\S+ \(line [0-9]+\):( |\\n)\w+' all.dot | sed 's/\\n/ /')
}

others_are_not_drawn() {
    "$C2OMP" --dump=loops.dot 2> said
    [ $? = 2 ] && grep 'only ast.dot and deps.dot' said
}

check "the tour shows every pass" shows_every_pass
check "only two passes are drawn" others_are_not_drawn
if have dot && have patch && have gcc && [ -x "$build/compile-rules" ]; then
    check "the tour's commands print what it says" tour_is_true
    check "labels stay text" labels_stay_text
    check "every loop is drawn" every_loop_is_drawn
else
    lacking "Graphviz, patch, gcc and libyaml"
fi
finish
