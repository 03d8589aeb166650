/* plan.h - One option for each site, found by search.
 * Sites interact only through nesting, so each outermost site that has a real choice forms a group
 * with those inside it, and each group is searched alone. Nesting through calls is the business of
 * placement.h, which says what surrounds each group. */
#ifndef EMITTER_PLAN_H
#define EMITTER_PLAN_H

#include "emitter/search.h"
#include "transform/site.h"

typedef struct Fusion Fusion;
typedef struct Team Team;

/* What all or some of the calls of a function bring to its loops. */
typedef struct {
    const Site *threaded_caller; /* every call is under threads: one such site; else NULL */
    bool may_be_in_team;         /* some call is */
    bool is_rewritten;           /* so that it uses each thread's own copy of a variable */
} Surroundings;

typedef struct {
    const Option *option;
    const Site *covered_by; /* the site around it that got threads or a kernel, or NULL */
    const Surroundings *surroundings;
    const Team *team;            /* that it shares with its neighbours, or NULL */
    const Recipe *recipe;        /* that is taken on top of the option, or NULL */
    const Site *restructured_by; /* the site around it whose recipe is taken, or NULL */
    const Fusion *fusion; /* that holds it, at any depth; all the rest is then the fallback */
} Choice;

typedef struct {
    const Sites *sites;
    Choice *choices; /* by site number */
    Text *trace;     /* if not NULL, it gets the generations of each search */
} Plan;

/* All loops are serial in it. */
Plan *plan_new(const Sites *sites, Text *trace);

/* Chooses for an outermost site and those inside it. `site_of_loop` covers the whole program. */
void plan_nest(Plan *plan, const Site *root, const Surroundings *surroundings,
               const Map *site_of_loop, const SearchOptions *options);

/* Does the site run on the threads of a loop around it, or around every call of its function? */
bool is_nested(const Choice *choice);

/* The threads that a nest gets if it is too lopsided for its kernel; or NULL. */
const Option *kernel_fallback(const Plan *plan, const Site *site);

/* Do the site's threads each call a kernel inside it? */
bool is_batch(const Plan *plan, const Site *site);

/* The threads of such a site, with a check that it has calls enough for all of them. If it has not,
 * the kernel does better with the threads to itself. */
const Option *batch_option(const Plan *plan, const Site *site);

void dump_plan(Text *out, const Plan *plan);

#endif
