/* search.h - Finds the places in a file that fit the rules without a kernel. */
#ifndef MATCHER_SEARCH_H
#define MATCHER_SEARCH_H

#include "matcher/catalogue.h"
#include "matcher/search/match.h"

/* The work allowed for one rule on one file. A rule that needs more is stopped, with a warning. */
enum { SEARCH_BASE_STEPS = 10000000, SEARCH_STEPS_PER_TOKEN = 100 };

typedef struct {
    const Rule *rule;
    Span span;
    Bindings bindings;
} Finding;

typedef VEC(Finding) Findings;

/* By rule, and for each rule in source order. Headers are not searched. */
Findings search_unit(const Unit *unit, const Catalogue *catalogue);

void dump_findings(Text *out, const Unit *unit, const Findings *findings);

#endif
