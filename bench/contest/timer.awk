# timer.awk - Parts a program's time from its results.
# Prints the last number on the last line that matches $timer, or end - start if there is no timer;
# but nothing unless that is positive. Lines that match neither $timer nor $ignore go to $rest.

BEGIN {
    NUMBER = "([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?"
    timer = ENVIRON["timer"]
    ignore = ENVIRON["ignore"]
    rest = ENVIRON["rest"]
    seconds = timer == "" ? end - start : 0
    printf "" > rest
}

timer != "" && $0 ~ timer {
    for (line = $0; match(line, NUMBER); line = substr(line, RSTART + RLENGTH))
        seconds = substr(line, RSTART, RLENGTH) + 0
    next
}

ignore == "" || $0 !~ ignore {
    print > rest
}

END {
    if (seconds > 0)
        printf "%.6g\n", seconds
}
