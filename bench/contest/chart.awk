# chart.awk - Draws the speed-ups as SVG, after statistics.awk: a group of bars for each program,
# which start at 1 on a logarithmic axis, with a line between the quartiles.

BEGIN {
    # The palette of Okabe and Ito, which the colour-blind can tell apart.
    colour["autopar"] = "#999999"
    colour["polly"] = "#e69f00"
    colour["hand"] = "#009e73"
    colour["c2omp"] = "#0072b2"
    colour["c2omp-1"] = "#56b4e9"
    colour["gpu"] = "#d55e00"
    colour["naive"] = colour["combined"] = "#999999"
    colour["whole"] = colour["split"] = "#e69f00"
    colour["collapsed"] = "#009e73"
    colour["combined-swapped"] = "#000000"
    colour["split-swapped"] = "#f0e442"
    colour["collapsed-swapped"] = "#cc79a7"
    MEAN = "geometric mean"
    BAR = 9
    GAP = 10
    TOP = 78
    PLOT = 640
    MARGIN = 16
    LETTER = 8 # the width allowed for one
}

function escaped(words) {
    gsub(/[^ -~]/, "?", words)
    gsub(/&/, "\\&amp;", words)
    gsub(/</, "\\&lt;", words)
    gsub(/>/, "\\&gt;", words)
    return words
}

function larger(a, b) {
    return a > b ? a : b
}

function text(x, y, attributes, words) {
    printf "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, escaped(words)
}

function box(x, y, wide, tall, fill) {
    printf "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
        x, y, wide, tall, fill
}

function x_of(ratio) {
    return left + PLOT * log(ratio / smallest) / log(largest / smallest)
}

function bar(y, who, ratio, from, to,    start) {
    start = x_of(ratio < 1 ? ratio : 1)
    box(start, y, larger(x_of(larger(ratio, 1)) - start, 1), BAR - 1, colour[who])
    box(x_of(from), y + BAR / 2 - 1, x_of(to) - x_of(from), 1, "#222222")
    text(x_of(larger(to, 1)) + 4, y + BAR - 1.5, "font-size=\"9\"", sprintf("%.2f", ratio))
}

function no_bar(y, words) {
    text(x_of(1) + 4, y + BAR - 1.5, "font-size=\"9\" fill=\"#b00020\"", words)
}

# Returns the top of the first bar.
function start_group(number, name, attributes,    y) {
    y = TOP + (number - 1) * group
    text(left - 8, y + group / 2 + 4, "text-anchor=\"end\" " attributes, name)
    return y + GAP / 2
}

function draw_program(p,    name, y, c, who) {
    name = program[p]
    y = start_group(p, name, "")
    if ((name, "serial") in failure) {
        no_bar(y, "serial: " failure[name, "serial"])
        return
    }
    for (c = 2; c <= contestants; c++) {
        who = contestant[c]
        if ((name, who) in speedup)
            bar(y, who, speedup[name, who], low[name, who], high[name, who])
        else if (failure[name, who] != "-")
            no_bar(y, who ": " failure[name, who])
        y += BAR
    }
}

function draw_means(    y, c, who) {
    y = start_group(programs + 1, MEAN, "font-weight=\"bold\"")
    for (c = 2; c <= contestants; c++) {
        who = contestant[c]
        if (who in mean)
            bar(y, who, mean[who], mean[who], mean[who])
        y += BAR
    }
}

function draw_legend(    x, c) {
    x = left
    for (c = 2; c <= contestants; c++) {
        box(x, 36, 12, 12, colour[contestant[c]])
        text(x + 16, 46, "", contestant[c])
        x += 36 + LETTER * length(contestant[c])
    }
}

function draw_axis(    tick, label) {
    for (tick = smallest; tick <= largest; tick *= 2) {
        label = tick < 1 ? "1/" (1 / tick) : tick
        box(x_of(tick) - 0.5, TOP, 1, bottom - TOP, tick == 1 ? "#222222" : "#dddddd")
        text(x_of(tick), TOP - 6, "text-anchor=\"middle\"", label)
        text(x_of(tick), bottom + 16, "text-anchor=\"middle\"", label)
    }
}

function lay_out(    key, p, letters) {
    smallest = 0.5
    largest = 2
    for (key in speedup) {
        while (smallest > low[key])
            smallest /= 2
        while (largest < high[key])
            largest *= 2
    }
    letters = length(MEAN)
    for (p = 1; p <= programs; p++)
        letters = larger(letters, length(program[p]))
    left = MARGIN + LETTER * letters + 8
    width = larger(left + PLOT + 3 * MARGIN, 2 * MARGIN + LETTER * length(ENVIRON["title"]))
    group = GAP + BAR * larger(contestants - 1, 1)
    bottom = TOP + (programs + 1) * group
    height = bottom + 2 * MARGIN
}

END {
    lay_out()
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\"", width, height
    printf " viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n", width, height
    printf "<title>%s</title>\n", escaped(ENVIRON["title"])
    box(0, 0, width, height, "#ffffff")
    text(MARGIN, 22, "font-size=\"14\"", ENVIRON["title"])
    draw_legend()
    for (p = 0; p <= programs; p += 2)
        box(0, TOP + p * group, width, group, "#f5f5f5")
    draw_axis()
    for (p = 1; p <= programs; p++)
        draw_program(p)
    draw_means()
    print "</svg>"
}
