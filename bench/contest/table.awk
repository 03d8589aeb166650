# table.awk - Prints the table, after statistics.awk. Exits with 1 if serial or c2omp failed.

BEGIN {
    least["c2omp"] = 0.97
    least["c2omp-1"] = 0.95
    MEAN = "geometric mean"
}

function print_line(text) {
    sub(/ +$/, "", text)
    print text
}

function is_ours(who) {
    return who !~ /^(autopar|polly|hand)$/
}

function cell(who, figure, spread) {
    return sprintf(" %" (length(who) > 8 ? length(who) : 8) "s %-6s", figure, spread)
}

function first_cells(name, time) {
    return sprintf("%-" width "s %9s", name, time)
}

function result_cell(name, who,    spread) {
    if ((name, who) in failure)
        return cell(who, failure[name, who], "")
    spread = 50 * (high[name, who] - low[name, who]) / speedup[name, who]
    return cell(who, sprintf("%.2f", speedup[name, who]),
                rounds[name, who] > 1 ? sprintf("(%.0f%%)", spread) : "")
}

function add_remarks(name, who) {
    if ((name, who) in failure) {
        remarks = remarks sprintf("FAILED: %s, %s: %s\n", name, who, failure[name, who])
        failed = 1
    } else if (who in least && speedup[name, who] < least[who]) {
        remarks = remarks sprintf("SLOWER: %s, %s: %.3f of serial, under %.2f\n", name, who,
                                  speedup[name, who], least[who])
    }
}

function print_row(name,    line, c) {
    if ((name, "serial") in failure) {
        print_line(first_cells(name, failure[name, "serial"]))
        add_remarks(name, "serial")
        return
    }
    line = first_cells(name, sprintf("%.4f", serial_seconds[name]))
    for (c = 2; c <= contestants; c++) {
        line = line result_cell(name, contestant[c])
        if (is_ours(contestant[c]))
            add_remarks(name, contestant[c])
    }
    print_line(line (name in unchecked ? " unchecked" : ""))
}

function print_leads(    c, who, leader) {
    leader = contestant[contestants] == "gpu" ? "gpu" : "c2omp"
    for (c = 2; c <= contestants; c++) {
        who = contestant[c]
        if (leader in mean && who in mean && who != leader && who != "c2omp-1")
            printf "%s over %s: %.2f\n", leader, who, mean[leader] / mean[who]
    }
}

END {
    width = length(MEAN)
    for (p = 1; p <= programs; p++)
        if (length(program[p]) > width)
            width = length(program[p])
    heading = first_cells("program", "serial s")
    means = first_cells(MEAN, "")
    for (c = 2; c <= contestants; c++) {
        who = contestant[c]
        heading = heading cell(who, who, "")
        means = means cell(who, who in mean ? sprintf("%.2f", mean[who]) : "-", "")
    }

    print ENVIRON["title"]
    print_line(heading)
    for (p = 1; p <= programs; p++)
        print_row(program[p])
    print_line(means)
    print "\nMedians, with half the range between the quartiles. In a mean, no result counts as 1."
    print_leads()
    printf "%s", remarks
    exit failed
}
