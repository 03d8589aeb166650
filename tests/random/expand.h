/* expand.h - Derives one random program from the grammar's symbol `program`.
 * In a production:
 *     @name@            any production of that symbol; a name with a capital keeps the text that
 *                       it first had in the program
 *     @a|b|c@           one of these texts; @ @ is a blank
 *     @=name@ @=a|b@    the choice that this part of the program made before
 *     @>name@           the symbol, one loop further in
 *     @!name@           the symbol, as a part: its choices depend on no other part
 *     @+flag@           sets a flag for the rest of the program
 *     @i@ @o@ @any@     the counter of the innermost loop, of the one around it, of any
 *     name$             a C name with the program's number; its first use also expands the symbol
 *                       `name$`, which declares it
 *     @top@ @start@ @body@ @end@ @close@
 *                       what follows goes to that section: before the kernel (where declarations
 *                       go at first), to its start, middle or end, or after it
 * The flag `shallow` holds while there is room for another loop, `definition` within a `name$`,
 * and `floating` if elements are not integers. */
#ifndef TESTS_RANDOM_EXPAND_H
#define TESTS_RANDOM_EXPAND_H

#include "tests/random/grammar.h"

typedef struct {
    unsigned number; /* the seed */
    bool is_floating;
    const char *parts; /* a digit for each part to keep, from 1; NULL for all */
} Request;

/* The text is one long line, and still holds the marks that layout.h describes. */
const char *expand_program(Grammar *grammar, Request request);

#endif
