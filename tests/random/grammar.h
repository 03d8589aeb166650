/* grammar.h - Reads the grammar of random loop programs, from the files in grammar/.
 *
 *     # a comment
 *     symbol:
 *       3 a production, with its weight
 *       1 [flag !other] one that is open only while a flag is set and another is not,
 *         and that goes on in a line indented further
 *
 * expand.h says what a production may hold. */
#ifndef TESTS_RANDOM_GRAMMAR_H
#define TESTS_RANDOM_GRAMMAR_H

#include "support/map.h"
#include "support/name.h"
#include "support/vec.h"

typedef struct {
    const Name *flag;
    bool is_set;
} Requirement;

typedef struct {
    unsigned weight;
    VEC(Requirement) requirements;
    const char *text;
} Production;

typedef VEC(Production) Productions;

typedef struct {
    Arena *arena;
    Names names;
    Map productions; /* by symbol */
} Grammar;

/* Exits with a message if the file cannot be read or is malformed. */
void grammar_read(Grammar *grammar, const char *path);

/* Exits with a message about a mistake in the grammar. */
_Noreturn void grammar_fail(const char *problem, const char *subject);

#endif
