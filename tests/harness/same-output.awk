# awk -v tolerance=T [-v margin=M] -f same-output.awk WANT GOT
# Text and integers must be equal. Other numbers may differ by the relative tolerance, plus M.

function magnitude(x) {
    return x < 0 ? -x : x
}

function close_enough(a, b,    larger) {
    if (a "" == b "")
        return 1
    if ((a b) !~ /[.eE]/)
        return 0
    larger = magnitude(a + 0) > magnitude(b + 0) ? magnitude(a + 0) : magnitude(b + 0)
    return magnitude(a - b) <= tolerance * larger + margin
}

function same_line(want, got,    start, size) {
    if (want "" == got "")
        return 1
    while (match(want, NUMBER)) {
        start = RSTART
        size = RLENGTH
        if (!match(got, NUMBER) || substr(want, 1, start - 1) != substr(got, 1, RSTART - 1))
            return 0
        if (!close_enough(substr(want, start, size), substr(got, RSTART, RLENGTH)))
            return 0
        want = substr(want, start + size)
        got = substr(got, RSTART + RLENGTH)
    }
    return want "" == got ""
}

BEGIN {
    NUMBER = "[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?"
    for (line = 1; ; line++) {
        want = got = "(end of output)"
        wanted = getline want < ARGV[1]
        gotten = getline got < ARGV[2]
        if (wanted < 0 || wanted != gotten || !same_line(want, got)) {
            printf "line %d: wanted %s\nline %d:    got %s\n", line, want, line, got
            exit 1
        }
        if (!wanted)
            exit 0
    }
}
