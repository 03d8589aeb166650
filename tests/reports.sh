#!/bin/bash
# reports.sh - --report as a web page and as SARIF. cli.sh tests the text and the JSON.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$(dirname "$0")/harness/trials.sh"

# A loop whose conflict lies in a header.
calls_a_header() {
    printf 'extern int total;\nstatic inline void note(int k) { total = total * 2 + k; }\n' > note.h
    printf '#include "note.h"\nvoid notes(int n)\n{\n    for (int i = 0; i < n; i++)\n'
    printf '        note(i);\n}\n'
}

# shellcheck disable=SC2016 # metavariables
search_rule() {
    printf 'rules:\n  - id: "<mine>"\n    message: "<b>$A</b> {0} [x](1)"\n    severity: WARNING\n'
    printf '    languages: [c]\n    pattern: $A[$I] * $A[$I]\n'
}

hostile_name=$'<img src=x> "a\' &amp; %41#?\t\xff\xc3\xa9.c'

# The page

query() {
    xmllint --huge --xpath "$1" page.html
}

# shows XPATH TEXT
shows() {
    [ "$(query "string($1)")" = "$2" ] || die "$1 is '$(query "string($1)")' instead of '$2'"
}

attribute_values() {
    query "$1" | sed 's/^[^"]*"#\{0,1\}//; s/"$//' | sort
}

# It is well-formed, has only our own markup, asks for nothing, and each link leads somewhere in it.
is_sound_page() {
    xmllint --huge --noout page.html || exit
    shows 'count(//script | //style | //link[@href="data:,"])' 3
    shows 'count(//img | //@src | //@*[starts-with(name(), "on")])' 0
    shows 'count(//a[not(starts-with(@href, "#"))])' 0
    ! query '//style | //script' | grep -E 'url\(|@import|://' || die "it reaches outside"
    attribute_values //@id > ids
    [ -z "$(uniq -d ids)" ] || die "ids are used twice: $(uniq -d ids)"
    { attribute_values //a/@href && attribute_values '//@data-line | //main/header/@id'; } |
        sort -u | comm -23 - ids > dangling
    [ ! -s dangling ] || die "links lead nowhere: $(cat dangling)"
}

# page ARGUMENT...
page() {
    succeeds --min-work=0 --report=page.html "$@"
    is_sound_page
}

# lists FILE - The listing of the first file is that text, line for line.
lists() {
    local number=0 line
    while IFS= read -r line; do
        shows "//p[@id='f1-$((++number))']" "$line"
    done < "$1"
    shows 'count(//*[@id="file-1"]/*[@class="listing"]//p[@data-n])' $number
}

answers_stand_beside_the_source() {
    two_loops > in.c
    page in.c
    lists in.c
    shows '//*[@id="loop-1"]/summary' "threads independent line 4"
    shows '//*[@id="loop-2"]/summary' "serial dependent line 6"
    shows '//*[@id="loop-1"]/../../*[@class="code"]/p[1]/@id' f1-4
    shows '//*[@id="loop-2"]//li[1]' "line 7 a[i] written here"
    shows '//*[@id="loop-2"]//li[2]/a/@href' "#f1-7"
    shows '//p[@id="f1-7"]/a[@data-mark=//*[@id="loop-2"]//li[2]/a/@data-mark]' "a[i - 1]"
    shows '//p[@id="f1-7"]/a[1]/@href' "#loop-2"
    shows 'count(//tbody/tr)' 2
    shows 'count(//svg)' 0
    mv page.html first.html
    page in.c
    cmp first.html page.html
}

# shows_changes_of COMMAND... - COMMAND changes how the file is saved.
shows_changes_of() {
    two_loops > plain.c
    succeeds --min-work=0 plain.c -o want.c
    "$@" < plain.c > in.c
    page in.c
    lists plain.c
    local at count number
    count=$(query 'count(//*[@class="code added" or @class="code again"]/p)')
    for ((at = 1; at <= count; at++)); do
        local row="(//*[@class='code added' or @class='code again']/p)[$at]"
        number=$(query "string($row/@data-n)")
        shows "$row" "$(sed -n "${number}p" want.c)"
    done
    shows 'count(//*[@class="code added"]/p[contains(., "#pragma omp parallel for")])' 1
    shows '//*[@id="loop-1"]//a[@class="more"]/@href' "#b1-4"
    shows '//p[@id="b1-4"]' "$(sed -n 4p plain.c)"
    shows '//p[@id="f1-7"]/a[2]' "a[i - 1]"
}

with_byte_order_mark() {
    printf '\xef\xbb\xbf'
    cat
}

source_stays_text() {
    {
        echo '/* </code></p><script>alert(1)</script> &lt; ]]> <!-- %s%n */'
        printf 'int\tslot(const char *); // \\\n<img src="x" onerror="f()">\n'
        printf 'void f(int n, int *a) { for (int i = 0; i < n; i++)\n'
        printf '    a[sizeof "\\"><img src=x>" + 0 * i] = a[i] + '"'<'"'; }\n'
    } > "$hostile_name"
    page "$hostile_name"
    lists "$hostile_name"
    shows //h1 "${hostile_name/$'\xff'/$'\xef\xbf\xbd'}"

    printf '/* \xff\xc3 \xed\xa0\x80 \xe2\x80\xae\x1b\x0c\x00 \xc3\xa9 */\n' > in.c
    page in.c
    local bad=$'\xef\xbf\xbd'
    shows '//p[@id="f1-1"]' "/* $bad$bad $bad$bad$bad <U+202E><U+001B><U+000C><U+0000> "$'\xc3\xa9'" */"

    page < /dev/null
    shows //h1 "<stdin>"
    shows //header/p "There is no loop."

    printf '\xff\xfei\0n\0t\0 \0x\0;\0' > wide.c
    fails 1 "UTF-16" wide.c --report=wide.html
    [ ! -e wide.html ] || die "a report of a refused file"
}

several_files() {
    two_loops > one.c
    calls_a_header > two.c
    echo 'int total;' > three.c
    echo 'int unseen;' > four.c
    page --out-dir omp one.c two.c three.c --with four.c
    shows //h1 "one.c and 2 more"
    shows 'count(//section[starts-with(@id, "file-")])' 3
    shows '//*[@id="file-2"]//*[@id="loop-3"]//li[1]/span' "note.h:2"
    shows '//*[@id="file-3"]/p' Unchanged
    lacks page.html unseen
}

included_loops_are_listed() {
    echo 'for (int i = 0; i < 1000000; i++) a[i] = i;' > body.inc
    printf 'static inline void unused(void) { for (;;) {} }\n' > other.h
    printf '#include "other.h"\ndouble a[1000000];\nvoid fill(void)\n{\n#include "body.inc"\n}\n' > in.c
    page in.c
    shows 'count(//*[@id="loops"]//tbody/tr)' 1
    shows '//*[@id="loops"]//tbody/tr/td[2]' body.inc:1
    shows 'contains(//*[@id="loops"]//tbody/tr/td[5], "in an included file")' true
    "$C2OMP" in.c | cmp - in.c || die "the file has changed"
    printf 'void more(void)\n{\n#pragma acc parallel loop\nfor (int i = 0; i < 9; i++) a[i]++;\n}\n' >> in.c
    page in.c
    shows 'count(//*[@id="loops"]//tbody/tr)' 2
}

large_files() {
    { seq -f 'int v%.0f;' 20000 && two_loops && printf '/*%0200000d*/\n' 0; } > in.c
    page in.c
    shows 'count(//*[@class="listing"]//p[@data-n])' 20009
    shows 'count(//*[@class="listing"]//*[@class="fold"]/p) > 19990' true
    shows 'count(//*[@class="fold"]/p[@id="f1-20004"])' 0
    shows 'string-length(//p[@id="f1-20009"])' 200004
}

assertions_and_rules_in_a_page() {
    two_loops | sed '6i #pragma c2omp independent' > in.c
    search_rule > rules.yaml
    page in.c --rules rules.yaml
    shows '//*[@id="loop-2"]//li' "line 6 asserts independent"
    shows '//*[@id="loop-2"]/../../*[@class="code"]/p[1]/@id' f1-6
    shows '//*[@class="card match"]/p' "matches rule <mine>: <b>b</b> {0} [x](1)"
}

openacc_is_shown_as_written() {
    two_loops | sed '4i #pragma acc parallel loop' | sed '7i #pragma acc kernels' > in.c
    page in.c
    lists in.c
    shows '//*[@id="loop-2"]//li[2]' "line 9 a[i - 1] read here"
    shows 'count(//*[@class="code removed"]/p[.="#pragma acc kernels"])' 1
}

proposals_in_a_page() {
    page --rules "$srcdir/tests/proposals/loops.yaml" "$srcdir/tests/proposals/loops.c"
    shows '(//*[@class="card match"])[1]/summary' "proposed sum line 12"
    shows '(//*[@class="card match"])[1]/pre' "s = c2omp_kernel_dot_double(a, b, n);"
}

# The program itself runs only for its profile.
charts_of_a_search() {
    pretend "refine schedule(dynamic,~1) 0.5" "refine schedule(static,~1) crash" "threads 1 2"
    cp "$srcdir/tests/tuning/planes.c" in.c
    ends 0 tune in.c -O0 --kernels=gemm --threads=2 --rounds=1 --timer=^seconds \
        --build '! grep -q c2omp_tally in.c || cc in.c' --report=page.html --save-plan=plan \
        --run '! grep -q c2omp_tally in.c || ./a.out; exec sh clock.sh in.c'
    is_sound_page
    shows 'count(//*[@id="profile"]/svg/a/rect)' 4
    shows 'count(//*[@id="profile"]/svg/a[starts-with(title, "refine:1: threads")])' 1
    shows '//*[@id="scaling"]//circle[1]/title' "on 1: 1 s, speed-up 1.00"
    if [ "$(nproc)" -gt 1 ]; then
        shows '//*[@id="measured"]/p' "Speed-up on 2 threads: 2.00, from 1 s to 0.5 s"
        shows 'count(//*[@id="scaling"]//circle[@class="projected"])' 3
    fi
    shows 'count(//*[@id="convergence"]//tbody/tr)' "$(grep -c '^trial [0-9]' err)"
    shows 'count(//*[@id="convergence"]//path[@class="failed"])' 1
    shows 'contains(//circle[@class="chosen"], "0.5 s [refine:1 threads schedule=dynamic,1")' true
    ! grep -E '[ ",M](-?nan|-?inf)[ ",]' page.html || die "a number is none"

    ends 0 tune "${pretending[@]}" --plan=plan --report=page.html
    is_sound_page
    shows 'count(//svg)' 1
    shows 'contains(//*[@id="convergence"], "there was no search")' true
}

# SARIF

# sarif ARGUMENT... - Also checks what the standard asks of any log.
# shellcheck disable=SC2016 # jq's variables
sarif() {
    succeeds --min-work=0 --report=report.sarif "$@"
    mv report.sarif report.json
    holds '.version == "2.1.0" and (.runs | length) == 1 and .runs[0].tool.driver.name == "c2omp"'
    jq '.runs[0]' report.json > run && mv run report.json
    holds '.tool.driver.rules as $rules | ($rules | map(.id) | unique | length) == ($rules | length)
        and all(.results[]; $rules[.ruleIndex].id == .ruleId and .message.text != "")'
    holds 'all(.results[]; (.kind == "fail") == (.level != "none"))'
    holds '.artifacts as $files | all(.. | .artifactLocation? // empty;
        del(.index) == $files[.index].location)'
    holds 'all(.. | .uri? // empty; test("^(file://)?([-A-Za-z0-9._~/]|%[0-9A-F]{2})+$"))'
    holds 'all(.. | .region? // empty; .startLine >= 1 and .startColumn >= 1 and
        [.startLine, .startColumn] <= [.endLine, .endColumn])'
    holds 'all(.results[].relatedLocations // empty; map(.id) == [range(1; length + 1)])'
}

region='.physicalLocation.region | [.startLine, .startColumn, .endLine, .endColumn]'

loops_are_results() {
    two_loops > in.c
    sarif in.c
    holds '[.results[] | [.ruleId, .kind, .level, .properties.action]] ==
        [["loop-independent", "pass", "none", "threads"], ["loop-dependent", "fail", "note", "none"]]'
    holds "[.results[].locations[0] | $region] == [[4, 5, 4, 37], [6, 5, 6, 37]]"
    holds "[.results[1].relatedLocations[] | [.message.text, ($region)]] ==
        [[\"written here\", [7, 9, 7, 13]], [\"read here\", [7, 16, 7, 24]]]"
    holds '.results[0].locations[0].logicalLocations[0].name == "step"'
    sarif < /dev/null
    holds '.results == []'
}

columns_count_characters() {
    printf '\xef\xbb\xbfvoid f(int *a) { /*\xc3\xa9\xf0\x9f\x98\x80\xff*/\tfor (int i = 1; i < 9; i++)' > in.c
    printf '\r\n/*\xe2\x82\xac*/ a[i] = a[i\r- 1] * a[i]; }' >> in.c
    sarif in.c
    holds '.columnKind == "unicodeCodePoints" and any(.newlineSequences[]; . == "\r")'
    holds "[.results[0] | .locations[], .relatedLocations[] | $region] ==
        [[1, 26, 1, 53], [2, 7, 2, 11], [2, 14, 3, 5]]"
}

files_are_uris() {
    mkdir -p 'in here/src'
    calls_a_header > outside.c
    cd 'in here' || exit
    two_loops > "src/$hostile_name"
    sarif --diff "$PWD/src/$hostile_name" ../outside.c
    holds '.originalUriBaseIds.SRCROOT.uri | test("^file:///.*/in%20here/$")'
    holds '.artifacts[0].location == {uriBaseId: "SRCROOT",
        uri: "src/%3Cimg%20src%3Dx%3E%20%22a%27%20%26amp%3B%20%2541%23%3F%09%FF%C3%A9.c"}'
    holds '.artifacts[1].location | keys == ["uri"] and (.uri | test("^file:///[^ ]*/outside.c$"))'
    holds '.results[2].relatedLocations[0].physicalLocation.artifactLocation.uri | endswith("/note.h")'
    sarif < "src/$hostile_name"
    holds '.artifacts[0].contents.text | startswith("double a[")'
}

matches_are_results() {
    two_loops > in.c
    search_rule > rules.yaml
    sarif in.c --rules rules.yaml
    holds '.results[2] | [.ruleId, .level, .message.text] ==
        ["<mine>", "warning", "<b>b</b> {{0}} [x] (1)"]'
    holds ".results[2].locations[0] | $region == [5, 16, 5, 27]"
    sarif "$srcdir/examples/markov.c"
    holds 'any(.results[]; .ruleId == "gemm" and .kind == "pass" and .properties.replaced)'
    sarif --rules "$srcdir/tests/proposals/loops.yaml" "$srcdir/tests/proposals/loops.c"
    holds 'any(.results[]; .kind == "review" and (.message.text | test("not proved: .*--accept=sum")))'
}

reads_rules() {
    [ -x "$(dirname "$C2OMP")/compile-rules" ]
}

if have xmllint; then
    for test in answers_stand_beside_the_source source_stays_text several_files large_files \
        included_loops_are_listed openacc_is_shown_as_written; do
        check "$test" "$test"
    done
    check "changes" shows_changes_of cat
    check "changes with CR LF" shows_changes_of sed $'s/$/\r/'
    check "changes with CR" shows_changes_of tr '\n' '\r'
    check "changes with a byte-order mark" shows_changes_of with_byte_order_mark
    ! reads_rules || check assertions_and_rules_in_a_page assertions_and_rules_in_a_page
    ! reads_rules || check proposals_in_a_page proposals_in_a_page
    check charts_of_a_search charts_of_a_search
else
    lacking xmllint
fi

if have jq; then
    for test in loops_are_results columns_count_characters files_are_uris; do
        check "$test" "$test"
    done
    ! reads_rules || check matches_are_results matches_are_results
else
    lacking jq
fi
finish
