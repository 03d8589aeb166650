/* pairing.h - Which rules does `--test` try on which C file? */
#ifndef DRIVER_MATCH_TESTING_PAIRING_H
#define DRIVER_MATCH_TESTING_PAIRING_H

#include "driver/options/options.h"

/* For a rule file x.yaml whose x.c is its kernel. */
#define TEST_ENDING ".test.c"

typedef struct {
    const char *target;   /* NULL for standard input */
    StringVec rule_files; /* if there are none, and no -e: the built-in rules */
} Pairing;

typedef VEC(Pairing) Pairings;

/* x.yaml is tried on the x.c, or else the x.h, beside it. If both rules and targets are given, each
 * target gets the rule file of its own name, or else all the rules. A rule file that is left with
 * no target is added to `untested`. */
Pairings pair_tests(Context *context, const Options *options, StringVec *untested);

/* The x.fixed.c beside x.c, or NULL if there is none. */
const char *fixed_file_of(Arena *arena, const char *target);

#endif
