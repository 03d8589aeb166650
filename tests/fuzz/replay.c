/* replay.c - Runs a target on standard input, and prints c2omp's messages. It needs no libFuzzer.
 *     tests/fuzz/replay TARGET < INPUT */
#include "tests/fuzz/targets.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const Target *target = target_named(argc == 2 ? argv[1] : "");
    Arena arena = {0};
    Text input = text_new(&arena);
    for (int c; (c = getchar()) != EOF;)
        text_add_char(&input, (char)c);
    fputs(target_run(target, &arena, input.bytes, input.length).bytes, stdout);
    arena_free(&arena);
    return 0;
}
