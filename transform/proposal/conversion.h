/* conversion.h - How well does a value of one type serve where another is wanted? */
#ifndef TRANSFORM_PROPOSAL_CONVERSION_H
#define TRANSFORM_PROPOSAL_CONVERSION_H

#include "ast/type.h"

/* From best to worst. */
typedef enum {
    FIT_EXACT,
    FIT_SAFE,       /* float for double, or the rows of a matrix for its elements */
    FIT_NARROWED,   /* an integer that may be too large */
    FIT_UNKNOWN,    /* one of the types is */
    FIT_DOUBTFUL,   /* it compiles, but may change the meaning */
    FIT_IMPOSSIBLE, /* it would not compile, or could not be right */
} Fit;

typedef struct {
    Fit fit;
    bool needs_cast;
} Conversion;

/* The types may be of different files. `given` has decayed. */
Conversion conversion_of(const Type *given, const Type *wanted);

/* "pointer to const double" */
const char *type_in_words(Arena *arena, const Type *type);

#endif
