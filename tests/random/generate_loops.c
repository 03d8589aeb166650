/* generate_loops.c - Prints random programs full of loops, for tests/random-loops.sh.
 *     generate-loops original|twin TYPE FIRST LAST GRAMMAR_FILE...
 * The programs FIRST to LAST, with elements of TYPE, make up one C file. Each depends only on its
 * number, so one that fails can be printed alone. PARTS=13 in the environment keeps only the first
 * and third part of each. */
#include "support/system/file.h"
#include "tests/random/expand.h"
#include "tests/random/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, TYPE, FIRST, LAST, GRAMMAR_FILES };

static unsigned read_number(const char *digits)
{
    return (unsigned)strtoul(digits, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc <= GRAMMAR_FILES || !is_one_of(argv[VERSION], "original twin")) {
        fputs("usage: generate-loops original|twin TYPE FIRST LAST GRAMMAR_FILE...\n", stderr);
        return 2;
    }
    Arena arena = {0};
    Grammar grammar = {.arena = &arena, .names = {.arena = &arena}};
    for (int i = GRAMMAR_FILES; i < argc; i++)
        grammar_read(&grammar, argv[i]);

    const bool is_twin = strcmp(argv[VERSION], "twin") == 0;
    const unsigned first = read_number(argv[FIRST]), last = read_number(argv[LAST]);
    Request request = {.is_floating = is_one_of(argv[TYPE], "float double"),
                       .parts = getenv("PARTS")};
    Text out = text_new(&arena);
    text_format(&out, "#include \"%s\"\n", is_twin ? "twin.h" : "harness.h");
    for (request.number = first; request.number <= last; request.number++) {
        text_format(&out, "\n/* program %u */", request.number);
        lay_out(&out, expand_program(&grammar, request), is_twin);
    }
    text_add(&out, "\nint main(void)\n{\n");
    for (unsigned number = first; number <= last; number++)
        text_format(&out, "    run(%u, program_%u);\n", number, number);
    text_add(&out, "    return 0;\n}\n");

    const int error = file_print(&out);
    arena_free(&arena);
    return error != 0;
}
