/* flow.h - Which assignments can a use of a variable see?
 * The answer is read off the nesting of statements, with no flow graph. It is good enough for
 * searching and is no proof: macros that assign to their arguments go unnoticed. */
#ifndef MATCHER_SEARCH_FLOW_H
#define MATCHER_SEARCH_FLOW_H

#include "matcher/search/file/outline.h"

enum { MOST_REACHING_VALUES = 16 };

typedef struct {
    const Node *values[MOST_REACHING_VALUES];
    size_t count; /* 0 if there may be others, such as the result of `x++` or an argument */
} ReachingValues;

typedef struct {
    const Outline *outline;
    Map writes; /* by Symbol */
    Occurrences labels;
    VEC(const Node *) values; /* every expression that is assigned, in source order */
} Flow;

Flow flow_new(Arena *arena, const Outline *outline);

/* The expressions whose value an IDENTIFIER may have. */
ReachingValues flow_reaching(const Flow *flow, const Node *use);

#endif
