# instrument.awk - Makes each restructured nest say what was done to it, once its guard has passed.
# It prints the C file, and writes the same notes, as `emitted`, to the file named by `tally`.

BEGIN {
    phrases["distribute"] = " distributed"
    phrases["fuse"] = "loops over [a-z]* fused"
    phrases["interchange"] = " moved inwards"
    phrases["split"] = " split at "
    phrases["tile"] = " tiled[;,]"
    phrases["lanes"] = " moved innermost"
    phrases["jam"] = " unrolled and jammed"
    phrases["gather"] = " cut into strips"
    phrases["blocks"] = " blocked"
    phrases["time"] = " through the steps "
    phrases["wavefront"] = "tiles run in waves"
    phrases["diagonal"] = " skewed by "
    phrases["windows"] = "the grid tiled through blocks"
    phrases["turns"] = "buffers swapped"
    phrases["interruptions"] = "between interruptions"
    phrases["stretch"] = "neighbouring loops fused"
    phrases["expansion"] = "temporaries expanded"
    phrases["packing"] = "operands copied"
    phrases["sums"] = "sums kept"
}

function add(feature) {
    if (!index(features " ", " " feature " "))
        features = features " " feature
}

function read_summary(summary, name) {
    features = " nests"
    for (name in phrases)
        if (summary ~ phrases[name] && !(name == "packing" && summary ~ phrases["gather"]))
            add(name)
    split("", loads)
}

# A copy is written back if a line is an earlier one with its sides swapped.
function read_statement(line, sides) {
    if (line ~ /pragma omp parallel for/)
        add("threads")
    if (line ~ /c2omp_tile_[0-9]+_/)
        add("helpers")
    if (line ~ /omp simd/)
        add("simd")
    gsub(/^ *|;$/, "", line)
    if (split(line, sides, / = /) == 2 && sides[1] ~ /_tile(_[0-9]+)?\[/)
        loads[sides[1]] = sides[2]
    else if (sides[2] in loads && loads[sides[2]] == sides[1])
        add("write-back")
}

# A dynamic schedule would give all iterations, in their order, to the thread that goes first.
{ sub(/schedule\(dynamic\)/, "schedule(static, 1)") }

/\/\* c2omp: .*or else (the loops in their own order|one step after another)/ {
    read_summary($0)
    state = /one step after another/ ? "look ahead" : "guard"
}

state == "look ahead" && /^ *if \(c2omp_tile_found/ { state = "guard" }

state == "nest" && index($0, closing) == 1 {
    printf "note(\"ran %d%s\");\n{\n%s}\n", ++count, features, nest
    print "emitted " count features > tally
    state = ""
}

state == "nest" {
    read_statement($0)
    nest = nest $0 "\n"
    next
}

state == "guard" && /^ *if \(/ { closing = substr($0, 1, index($0, "i") - 1) "}" }

state == "guard" && /\) \{$/ {
    state = "nest"
    nest = ""
}

{ print }
