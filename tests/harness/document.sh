# document.sh - Follows a page of the manual as a reader would, in the current folder.
# A `console` block holds commands, after "$ ", and what they print. A block of any other language
# is a file, whose name is the second word of its first line.
# shellcheck shell=bash

# follow PAGE - Prints it, with each command's output as it is now.
follow() {
    local line block= file=
    while IFS= read -r line <&3; do
        if [[ $line = '```'* ]]; then
            block=${line#'```'} file=
        elif [ "$block" = console ]; then
            [[ $line = '$ '* ]] || continue
            echo "$line"
            bash -o pipefail -c "${line#'$ '}" 2>&1 || echo "exit status $?"
            continue
        elif [ -n "$block" ]; then
            [ -n "$file" ] || read -r _ file _ <<< "$line"
            printf '%s\n' "$line" >> "$file"
        fi
        printf '%s\n' "$line"
    done 3< "$1"
}

# is_true PAGE - With UPDATE=1, it is first made so.
is_true() {
    local now
    now=$(mktemp -d "$scratch/XXXXXX")
    ln -s "$(command -v gcc)" "$now/cc"
    PATH=$now:$PATH follow "$1" > "$now/page.md"
    [ -z "${UPDATE:-}" ] || cp "$now/page.md" "$1"
    diff -u "$1" "$now/page.md" || exit
    ! grep '^exit status' "$now/page.md" || die "a command failed"
}
