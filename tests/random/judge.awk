# awk -f judge.awk TRACE VERDICTS
# Holds each verdict against the trace. TRACE is described in runtime/trace.h, and VERDICTS has a
# line "LINE VERDICT ACTION" for each loop. Prints the wrong verdicts and fails if there are any.
# Appends lines "COUNT WHAT" to the file that the variable `tally` names.

FILENAME == ARGV[1] {
    program[$2] = $1
    if ($4 > 0) {
        truth[$2] = $3 > 0 ? "dependent in some runs" : "dependent"
        has_dependent[$1]
    } else if ($3 > 0) {
        truth[$2] = "parallel"
        has_parallel[$1]
    }
    line = $2
    sub(/^[0-9 ]*/, "")
    cause[line] = $0
    next
}

{
    really = $1 in truth ? truth[$1] : "too short or not traced"
    count["loops"]++
    count["verdict: " $2]++
    count["action: " $3]++
    count["really " really]++
    if ($2 == "independent" && really == "parallel")
        count["independent, and confirmed by the trace"]++
    if ($2 == "independent" && really ~ /^dependent/) {
        printf "program %d: the loop at line %d is called independent, but %s\n",
            program[$1], $1, cause[$1]
        wrong++
    }
}

END {
    for (number in has_parallel)
        count["programs with both parallel and dependent loops"] += number in has_dependent
    count["wrong verdicts"] = wrong
    for (what in count)
        print count[what] + 0, what >> tally
    exit wrong > 0
}
