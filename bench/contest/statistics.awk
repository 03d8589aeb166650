# statistics.awk - Reads runs.tsv, for table.awk and chart.awk. Its END block, which runs before
# theirs, leaves these, by program and contestant:
#   failure             the word for what went wrong, or "-" if there was nothing to build
#   speedup, low, high  the median and the quartiles of serial time over its time, round by round
# and serial_seconds by program, and the geometric mean by contestant.

BEGIN {
    FS = "\t"
    contestants = split(ENVIRON["contestants"], contestant, " ")
}

!($1 in seen) {
    seen[$1]
    program[++programs] = $1
}

$3 > 0 {
    seconds[$1, $2, $3] = $4
    rounds[$1, $2] = $3
}

$3 == 0 && $4 == "unchecked" {
    unchecked[$1]
}

$3 == 0 && $4 != "unchecked" {
    failure[$1, $2] = $4
}

# Puts a value into sorted[1..count - 1].
function insert(sorted, count, value) {
    for (; count > 1 && sorted[count - 1] > value; count--)
        sorted[count] = sorted[count - 1]
    sorted[count] = value
}

function quantile(sorted, count, share,    place, below) {
    place = 1 + share * (count - 1)
    below = int(place)
    if (below == count)
        return sorted[count]
    return sorted[below] + (place - below) * (sorted[below + 1] - sorted[below])
}

function summarize_serial(name,    times, count, round) {
    count = rounds[name, "serial"]
    for (round = 1; round <= count; round++)
        insert(times, round, seconds[name, "serial", round] + 0)
    serial_seconds[name] = quantile(times, count, 0.5)
}

function summarize(name, who,    ratios, count, round) {
    count = rounds[name, who]
    for (round = 1; round <= count; round++)
        insert(ratios, round, seconds[name, "serial", round] / seconds[name, who, round])
    low[name, who] = quantile(ratios, count, 0.25)
    speedup[name, who] = quantile(ratios, count, 0.5)
    high[name, who] = quantile(ratios, count, 0.75)
    logarithms[who] += log(speedup[name, who])
}

# Whoever has no result would use the serial program, which adds log(1) to the sum.
END {
    for (p = 1; p <= programs; p++) {
        if ((program[p], "serial") in failure)
            continue
        counted++
        summarize_serial(program[p])
        for (c = 2; c <= contestants; c++)
            if (!((program[p], contestant[c]) in failure))
                summarize(program[p], contestant[c])
    }
    for (who in logarithms)
        mean[who] = exp(logarithms[who] / counted)
}
