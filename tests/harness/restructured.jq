# restructured.jq - Prints each mark about restructuring that an array of reports does not meet.
# $marks has lines such as '12:expect: not "fused"'. A mark speaks of the function that holds the
# last loop at or before its line, since any loop of a nest may be the one that is restructured.
[.[].loops[]] as $loops
| ($marks | split("\n")[] | capture("^(?<line>[0-9]+):expect: (?<word>[a-z]+) \"(?<text>.*)\"$")) as $mark
| ($loops | map(select(.line <= ($mark.line | tonumber))) | max_by(.line).function) as $function
| [$loops[] | select(.function == $function) | .restructured | values]
| select(any(contains($mark.text)) != ($mark.word == "restructured"))
| "line \($mark.line), expect: \($mark.word) \"\($mark.text)\": \(tojson)"
