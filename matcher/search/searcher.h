/* searcher.h - What the parts of the search share while they try one rule on one file. */
#ifndef MATCHER_SEARCH_SEARCHER_H
#define MATCHER_SEARCH_SEARCHER_H

#include "matcher/search/file/constants.h"

typedef struct {
    const Outline *outline;
    Constants *constants;
    Arena *arena; /* freed when the rule is done */
    int64_t steps_left;
    Map shared;   /* the metavariables that the rule mentions more than once */
    Map verdicts; /* by condition, a Map of its answers for names */
} Searcher;

/* Counts work. Once it gives false, every part of the search winds up at once. */
static inline bool spend(Searcher *searcher, size_t steps)
{
    searcher->steps_left -= (int64_t)steps;
    return searcher->steps_left > 0;
}

/* What one look at a node costs. It may lead down a chain of parentheses or declarators. */
static inline size_t node_steps(const Node *node)
{
    enum { LEVELS_PER_STEP = 32 };
    return 1 + (node ? node->height / LEVELS_PER_STEP : 0);
}

static inline Context *searcher_context(const Searcher *searcher)
{
    return searcher->outline->unit->context;
}

#endif
