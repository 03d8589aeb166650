#!/bin/bash
# rule-folders.sh - Loading rules from several files: order, ids, languages and errors.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

# rule FILE ID PATTERN [LANGUAGE] - The pattern is at line 6, column 12.
rule() {
    mkdir -p "$(dirname "$1")"
    printf 'rules:\n- id: %s\n  message: m\n  severity: INFO\n  languages: [%s]\n  pattern: %s\n' \
        "$2" "${4-c}" "$3" > "$1"
}

# lists IDS ARGUMENT... - The ids that start with my-, in order.
lists() {
    local wanted=$1
    shift
    "$C2OMP" match --list "$@" > out 2> err || die "status $?: $(cat err)"
    [ "$(grep -o '^my-[a-z]*' out | xargs)" = "$wanted" ] || die "not $wanted: $(cat out)"
}

reads_a_folder_in_order() {
    rule rules/b.yml my-b 'f()'
    rule rules/a/deep.yaml my-a 'f()'
    rule rules/c.yaml my-c 'f()'
    rule rules/.hidden.yaml my-hidden 'f()'
    rule rules/d.txt my-text 'f()'
    ln -s .. rules/a/loop
    lists 'my-a my-b my-c' --rules rules
    lists 'my-c my-a my-b' --rules rules/c.yaml --rules ./rules/
    mkdir empty
    fails 1 "there is no .yaml or .yml file in 'empty'" match --list --rules empty
}

only_searches_share_an_id() {
    rule rules/a.yaml my-same 'f()'
    rule rules/b.yaml my-same 'g()'
    lists 'my-same my-same' --rules rules
    sed 's/id: gemm/id: my-same/' "$srcdir/patterns/gemm.yaml" > rules/c.yaml
    fails 1 "already a rule with this id, at rules/a.yaml:2" match --list --rules rules
}

displaces_built_in_rules() {
    local id
    for id in gemm stencil; do
        rule rules/a.yaml $id 'f()'
        "$C2OMP" match --list --rules rules > listed || die "'$id' is refused"
        [ "$(grep -c "^$id " listed)" = 1 ] || die "'$id' is not listed once"
        echo 'void f(void), g(void) ; void g(void) { f(); }' |
            "$C2OMP" --rules rules --explain 2>&1 | grep -q "matches rule '$id'" || die "it is not used"
    done
}

leaves_out_other_languages() {
    rule rules/a.yaml my-python 'lambda x' python
    fails 1 "no rule in 'rules' is for C" match --list --rules rules
    rule rules/b.yaml my-both 'f()' 'cpp, c'
    lists my-both --rules rules
    contains err "rules/a.yaml:5:14: warning: rule 'my-python': left out"
}

reports_every_bad_file() {
    rule rules/a.yaml my-a 'f(+)'
    rule rules/b.yaml my-b '*p'
    printf 'rules: []\0' > rules/c.yaml
    rule rules/d.yaml my-d 'g(+)'
    fails 1 "rules/a.yaml:6:15: error: rule 'my-a': " --rules rules
    contains err "rules/b.yaml:6:12: error: rule 'my-b': bad YAML"
    contains err "rules/c.yaml:1:10: error: a rule file must be UTF-8 text"
    contains err "rules/d.yaml:6:15: error: rule 'my-d': "
}

if [ -x "$(dirname "$C2OMP")/compile-rules" ]; then
    for test in reads_a_folder_in_order only_searches_share_an_id leaves_out_other_languages \
        displaces_built_in_rules reports_every_bad_file; do
        check $test $test
    done
else
    check "-e needs no libyaml" succeeds match -e 'f($X)' "$srcdir/examples/heat.c"
fi
finish
