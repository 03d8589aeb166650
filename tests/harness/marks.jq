# marks.jq - Prints each mark of a case that its report does not meet.
# $marks has lines such as "in/main.c:12:expect: parallel", and $mode says how it was translated.

# Of the loops on a marked line, at least one must meet the mark.
def meet($mark):
    if $mark == "serial" then length == 0 or any(.verdict != "independent")
    elif $mark == "untouched" then any(.action == "none")
    elif $mark == "no-kernel" then length > 0 and all(.action != "kernel")
    elif $mode != "--min-work=0" then true
    elif $mark == "parallel" then any(.action != "none" and .action != "simd")
    elif $mark == "asserted" then any(.verdict == "asserted" and .action != "none")
    else any(.action == $mark)
    end;

($marks | split("\n")[] | select(. != "") | ltrimstr("in/") | split(":")) as [$file, $line, $_, $word]
| ($word | ltrimstr(" ")) as $mark
| [.loops[] | select(.line == ($line | tonumber) and (.file == $file or .file == "<stdin>"))]
| select(meet($mark) | not)
| "\($mode): \($file):\($line), expect: \($mark): \(tojson)"
