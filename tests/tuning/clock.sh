#!/bin/sh
# clock.sh FILE - Stands in for a program, and for its clock. Each line of ./rules is a function of
# FILE, a piece of text and an effect. If the function holds the text, the effect is taken:
#     blur  schedule(dynamic  0.5       a number multiplies the time, which starts at 1 s
#     blur  collapse          crash     or hang, or wrong
# A ~ in the text stands for a blank. The function `threads` with the text N is for OMP_NUM_THREADS.
! grep -q '^#error this' "$1" || exit 1
set -- $(awk -v threads="${OMP_NUM_THREADS:-}" '
    FILENAME == "rules" { owner[++count] = $1; gsub(/~/, " ", $2); text[count] = $2; effect[count] = $3; next }
    /^[a-z].* [a-z_]*\(/ { name = $0; sub(/\(.*/, "", name); sub(/.* /, "", name) }
    { for (i = 1; i <= count; i++) if (owner[i] == name && index($0, text[i])) holds[i] = 1 }
    END {
        seconds = 1; fate = "right"
        for (i = 1; i <= count; i++)
            if (holds[i] || (owner[i] == "threads" && text[i] == threads)) {
                if (effect[i] + 0 > 0) seconds *= effect[i]; else fate = effect[i]
            }
        print seconds, fate
    }' rules "$1")
case $2 in
crash) kill -SEGV $$ ;;
hang)
    sleep 600 &
    echo $! >> "$HANGERS"
    [ -z "${SIGNAL:-}" ] || kill "-$SIGNAL" "$TUNER"
    wait
    ;;
esac
echo "result $2"
echo "seconds $1"
