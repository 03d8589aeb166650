#!/bin/bash
# help.sh - --help, the manual page, the completion, suggestions and colour.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"

commands=$("$C2OMP" --help | sed -n 's/^  c2omp \([a-z]*\) .*/\1/p' | xargs)
"$C2OMP" --bash-completion > "$scratch/completion"
. "$scratch/completion"

# options_of [COMMAND] - Those in its help.
options_of() {
    "$C2OMP" "$@" --help | grep -oE '^  -[-a-zA-Z]+' | tr -d ' '
}

# offers WORD... - What completes the last word, as bash would have cut them.
offers() {
    local COMP_WORDS=(c2omp "$@") COMP_CWORD=$# typed=${!#}
    _c2omp c2omp "${typed#=}"
    printf '%s\n' "${COMPREPLY[@]}" | sort
}

# completes 'OFFER OFFER...' WORD...
completes() {
    [ "$(offers "${@:2}" | paste -sd' ')" = "$1" ] || die "${*:2} gives: $(offers "${@:2}")"
}

every_command_has_help() {
    [[ " $commands " == *" match "*" tune "* ]] || die "the commands are '$commands'"
    for command in $commands; do
        succeeds help "$command"
        mv out want
        succeeds "$command" --help
        cmp want out || exit
        contains out "Usage: c2omp $command"
        contains out "Exit status: "
    done
    succeeds help
    contains out "Usage: c2omp [OPTION]"
    echo 'int help;' > help
    succeeds help
    cmp help out
}

the_manual_has_every_option() {
    succeeds --man-page
    sed 's/\\-/-/g' out > page
    for command in '' $commands; do
        contains page ".SS c2omp${command:+ $command}"
        for option in $(options_of $command); do
            contains page "\\fB$option\\fR"
        done
    done
    contains page "Values: fast, reproducible, exact"
    ! grep -e HOLE_ -e --perform page || die "that is not for users"
}

the_manual_is_good_roff() {
    succeeds --man-page
    groff -man -ww -Tascii -P-cbou out > page 2> warnings
    [ ! -s warnings ] || die "$(cat warnings)"
    contains page "a pattern, such as 'strcpy(\$TO, ...)'"
}

every_option_completes() {
    completes "$(tr ' ' '\n' <<< "$commands" | sort | xargs)" ''
    for command in '' $commands; do
        offers $command - | tr -d = > offered
        options_of $command | sort -u | comm -23 - offered > missing
        [ ! -s missing ] || die "not offered for '$command': $(cat missing)"
    done
    completes --autofix match --au
    completes '' --au
    completes --budget= tune in.c --bud
}

values_complete() {
    mkdir include
    touch in.c 'in two.c'
    completes 'exact fast reproducible' --fp =
    completes exact --fp = e
    completes exact verify --fp e
    completes --fp=exact --fp=e
    completes 'deps deps.dot' --dump = de
    completes tile,fuse --restructure = tile,fu
    completes 'in two.c in.c include' --explain i
    completes 'in two.c in.c include' --plan = i
    completes include --out-dir i
    completes -Iinclude/ -Ii
    completes '' --min-work ''
}

offered_values_are_taken() {
    for option in --fp --target --variant --stream --keep-data --dump -std; do
        for value in $(offers "$option" =); do
            succeeds "$option=$value"
        done
    done
    for option in --kernels --restructure; do
        succeeds "$option=$(offers "$option" = | grep -vx none | paste -sd,)"
    done
}

slips_get_suggestions() {
    touch in.c
    fails 2 "did you mean 'verify'?" verfy in.c
    fails 1 "did you mean 'tune'?" tuner
    fails 2 "did you mean 'match'?" mtach -e 'f()'
    "$C2OMP" help tuen > out 2> err
    contains err "did you mean 'tune'?"
    fails 2 "did you mean 'c2omp verify'?" --verify in.c
    fails 2 "'tune' must be the first word" -O2 tune in.c
    fails 2 "did you mean '--budget'?" tune --bugdet=3 in.c
    fails 2 "takes fast, reproducible or exact, not 'exatc'; did you mean 'exact'?" --fp=exatc
    fails 2 "did you mean 'gpu'?" --target=GPU
    fails 2 "did you mean 'collapsed'?" --variant=collapse
    fails 2 "did you mean 'auto'?" --stream=atuo
    fails 2 "did you mean 'gnu11'?" -std=gun11
    fails 2 "did you mean 'gemm'?" --kernels=gem
    fails 2 "did you mean 'interchange'?" --restructure=tile,interchagne
    fails 2 "did you mean 'never'?" match --color=nevr
    local family
    family=$(offers calibrate --families = | awk 'length > 3 { print; exit }')
    fails 2 "did you mean '$family'?" calibrate -o model --families="${family}x"
    "$C2OMP" in.c --report=r.htlm 2> err || exit
    contains err "did you mean '.html'?"

    fails 2 "not 'quick'" --fp=quick
    ! grep 'did you mean' err || die "a wild guess"
    fails 1 "cannot read 'verify.c'" verify.c
    touch tuned
    succeeds tuned
}

# on_terminal SETTING... - Of a command that fails.
on_terminal() {
    env TERM=xterm NO_COLOR= "$@" script -qec "'$C2OMP' in.c" /dev/null > shown
}

colour_is_for_terminals() {
    echo 'int x = ; /* a: error: b */' > in.c
    fails 1 "in.c:1:9: error: " in.c
    on_terminal
    contains shown $'\e[1min.c:1:9: \e[1;31merror:\e[0m'
    contains shown "/* a: error: b */"
    for setting in NO_COLOR=1 TERM=dumb; do
        on_terminal $setting
        tr -d '\r' < shown | cmp - err || exit
    done
}

for test in every_command_has_help the_manual_has_every_option every_option_completes \
    values_complete offered_values_are_taken slips_get_suggestions; do
    check "$test" "$test"
done
if have groff; then check "roff" the_manual_is_good_roff; else lacking groff; fi
if have script; then check "colour" colour_is_for_terminals; else lacking script; fi
finish
