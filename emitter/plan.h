/* plan.h - One option for each site, found by search.
 * Sites interact only through nesting, so each outermost site that has a real choice forms a group
 * with those inside it, and each group is searched alone. */
#ifndef EMITTER_PLAN_H
#define EMITTER_PLAN_H

#include "emitter/search.h"
#include "transform/site.h"

typedef struct {
    const Option *option;
    const Site *covered_by; /* the site around it that got threads or a kernel, or NULL */
} Choice;

typedef struct {
    const Sites *sites;
    Choice *choices; /* by site number */
} Plan;

/* If `trace` is not NULL, it gets the generations of each search. */
Plan *choose_plan(const Sites *sites, Text *trace);
Plan *choose_plan_with(const Sites *sites, const SearchOptions *options, Text *trace);

/* The number just past the last site inside this one. */
size_t site_end(const Sites *sites, const Site *site);

void dump_plan(Text *out, const Plan *plan);

#endif
