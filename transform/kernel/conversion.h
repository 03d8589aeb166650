/* conversion.h - How well does a value of one type serve where another is wanted? */
#ifndef TRANSFORM_KERNEL_CONVERSION_H
#define TRANSFORM_KERNEL_CONVERSION_H

#include "ast/unit.h"

/* From best to worst. */
typedef enum {
    FIT_EXACT,
    FIT_SAFE,       /* a wider type, or the rows of a matrix for its elements */
    FIT_NARROWED,   /* an integer that may lie outside the other type */
    FIT_UNKNOWN,    /* one of the types is */
    FIT_DOUBTFUL,   /* it compiles, but may change the meaning */
    FIT_IMPOSSIBLE, /* it would not compile, or could not be right */
} Fit;

typedef struct {
    Fit fit;
    bool needs_cast;
    int64_t least, greatest; /* if narrowed: the values that survive, as seen through a long */
} Conversion;

/* The types may be of different files. `given` has decayed. */
Conversion conversion_of(const Type *given, const Type *wanted);

/* NULL if it is one of the types in a list such as "float,uint64_t,char *"; else what it is, in
 * words. An array or pointer also counts as having the type of its elements. */
const char *why_not_listed(const Unit *unit, const Type *type, const char *list);

/* "pointer to const double" */
const char *type_in_words(Arena *arena, const Type *type);

#endif
