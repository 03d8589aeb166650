# coverage.awk - Adds up the output of `gcov --stdout` by folder, and fails under `least` percent.
# Lines that never ran are piped to the command `unreached`. A line of a header is listed for each
# file that includes it, but counts once.

BEGIN { FS = ":" }

$2 == 0 && $3 == "Source" {
    file = $4
    sub(/^(\.\/)+/, "", file)
    # The actions of the scanner and the parsers count, under the names of their .l and .y files.
    is_ours = file ~ /^[a-z]+\// && file !~ /(\.tab\.[ch]|\/(scan|builtin_rules|embedded_files)\.c)$/
}

is_ours && $1 ~ /^ *([0-9]+\*?|#####)$/ {
    line = file ":" ($2 + 0)
    if ($1 !~ /#/)
        ran[line] = 1
    sub(/^[^:]*:[^:]*:/, "")
    text[line] = $0
}

function print_row(name, reached, lines) {
    printf "%-12s %8d %8d %7.1f%%\n", name, lines, reached, 100 * reached / lines
}

END {
    for (line in text) {
        folder = substr(line, 1, index(line, "/") - 1)
        lines[folder]++
        all_lines++
        if (line in ran) {
            reached[folder]++
            all_reached++
        } else {
            print line ":" text[line] | unreached
        }
    }
    close(unreached)
    if (!all_lines) {
        print "gcov reported nothing; see gcov.log"
        exit 1
    }
    printf "%-12s %8s %8s\n", "folder", "lines", "reached"
    count = split("support lexer ast parser analysis matcher transform emitter driver", folders, " ")
    for (i = 1; i <= count; i++)
        if (folders[i] in lines)
            print_row(folders[i], reached[folders[i]], lines[folders[i]])
    print_row("total", all_reached, all_lines)
    if (100 * all_reached < least * all_lines) {
        print "That is under " least "%."
        exit 1
    }
}
