# marks.jq - Prints each way in which a report differs from the marks in $source:
#   // proposed: TEXT    an accepted match starts here, with TEXT in its change or reason
#   // refused: TEXT     a match starts here that is not proposed, with TEXT in its reason
#   // says: TEXT        is in the reason of the loop on this line
#   // action: ACTION    of the loop on this line
. as $report
| [$source | split("\n") | to_entries[]
   | {line: (.key + 1)} + (.value | capture("// (?<kind>proposed|refused|says|action): (?<text>.*)"))]
| . as $marks
| (.[] | . as $mark
   | select(
       if .kind == "action" then
           any($report.loops[]; .line == $mark.line and .action == $mark.text)
       elif .kind == "says" then
           any($report.loops[]; .line == $mark.line and (.reason | contains($mark.text)))
       else
           any($report.matches[];
               .line == $mark.line and
               ([.proposed, .accepted, .replaced] | unique) == [$mark.kind == "proposed"] and
               ([.reason, .change.new, .change.checks] | join(" ") | contains($mark.text)))
       end | not)
   | "\($mark) is not so: \([$report.matches[], $report.loops[] | select(.line == $mark.line)])"),
  ($report.matches[] | select(.proposed and (.line as $line | all($marks[]; .line != $line)))
   | "no mark for \(.)")
