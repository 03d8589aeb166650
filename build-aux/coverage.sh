#!/bin/sh
# coverage.sh TREE - Builds an unpacked release with counters, runs its tests, and
# prints how many of the hand-written lines they reach. TREE/unreached.txt lists the others.
set -eu
summary=$(cd "$(dirname "$0")" && pwd)/coverage.awk
cd "$1"

# Without optimization, gcov's lines are those that were written.
./configure --quiet CC="${CC:-gcc}" CFLAGS="-O0 --coverage"
tests=0
TRANSLATE_ONLY=1 ${MAKE:-make} -s V=0 check || tests=$?

find . -path ./tests -prune -o -name '*.gcno' -exec "${GCOV:-gcov}" --stdout {} + 2> gcov.log |
    awk -v least=90 -v unreached="sort -t: -k1,1 -k2,2n > unreached.txt" -f "$summary"
echo "The lines that no test reaches are in $PWD/unreached.txt."
exit $tests
