# diff IN OUT | awk -v loops="LINE..." -f edits-only.awk IN OUT -
# Checks, knowing nothing of c2omp's edits, that OUT is IN outside the loops at the given lines:
# - IN's bytes, blanks aside, are all in OUT, in order, though a first clause may pass its `for (`;
# - a line is changed or lost only between one of the loops and the end of its function.

function complain(message) {
    print message
    failed = 1
    exit 1
}

function may_change(line) {
    for (; line > 0 && !(line in is_loop); line--)
        if (original[line - 1] ~ /^}/ || line == 1)
            return 0
    return 1
}

# Finds the bytes of `text` in what is left of OUT.
function survives(text,    i, at) {
    gsub(/[ \t\r]/, "", text)
    for (i = 1; i <= length(text); i++) {
        while (!(at = index(rest, substr(text, i, 1)))) {
            if (taken == output_lines)
                return 0
            rest = output[++taken]
        }
        rest = substr(rest, at + 1)
    }
    return 1
}

BEGIN {
    for (i = split(loops, lines, " "); i > 0; i--)
        is_loop[lines[i]] = 1
}

FILENAME == ARGV[1] { original[original_lines = FNR] = $0; next }
FILENAME == ARGV[2] { output[output_lines = FNR] = $0; next }

/^[0-9,]+[cd]/ {
    count = split(substr($0, 1, match($0, /[cd]/) - 1), range, ",")
    for (line = range[1] + 0; line <= range[count] + 0; line++)
        if (!may_change(line))
            complain("line " line " is changed, but follows no transformed loop")
}

END {
    for (line = 1; !failed && line <= original_lines; line++) {
        if (line in is_loop)
            sub(/for[ \t]*\(/, "", original[line])
        if (!survives(original[line]))
            complain("the text of line " line " or of one before it is lost")
    }
    exit failed
}
