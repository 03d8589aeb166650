/* replaceable.h - Can a call take the place of some matched code, whatever that code computes? */
#ifndef TRANSFORM_PROPOSAL_REPLACEABLE_H
#define TRANSFORM_PROPOSAL_REPLACEABLE_H

#include "analysis/analysis.h"
#include "transform/proposal/locator.h"

typedef enum {
    ROLE_STATEMENTS,
    ROLE_VALUE,
    ROLE_EFFECT, /* an expression whose value is not used, as in a `for` header */
} Role;

typedef struct {
    Stretch code;
    Span bytes;
    Role role;
    const Symbol *initialized; /* the match was its declaration; the code is just the initializer */
} Replaced;

/* Gives the reason why not, or NULL. An expression that is a whole statement takes in its
 * semicolon. Declarations that open the match stay, so that `double s = 0; for (...)` can become
 * `double s = 0; s = kernel(...);`. */
const char *find_replaced(const Analysis *analysis, const Locator *locator, Span match,
                          Replaced *replaced);

#endif
