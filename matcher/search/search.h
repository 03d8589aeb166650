/* search.h - Finds the places in a file that fit a rule, with Semgrep's meaning. */
#ifndef MATCHER_SEARCH_H
#define MATCHER_SEARCH_H

#include "matcher/catalogue.h"
#include "matcher/search/binding.h"

/* The work allowed for one rule on one file. */
enum { SEARCH_BASE_STEPS = 30000000, SEARCH_STEPS_PER_BYTE = 100 };

typedef struct {
    const Rule *rule;
    Span span;
    Bindings bindings;
} Finding;

typedef VEC(Finding) Findings;
typedef VEC(const Rule *) StoppedRules;

/* By rule, then in source order, without repeats. `unit` comes from parse_as_written(). Rules that
 * the normal form answers are skipped. `*gave_up` gains the rules that reached the work limit:
 * their findings are true, but some may be missing. */
Findings search_unit(const Unit *unit, const Catalogue *catalogue, StoppedRules *gave_up);

/* The same, with another limit for each rule. */
Findings search_unit_within(const Unit *unit, const Catalogue *catalogue, int64_t steps,
                            StoppedRules *gave_up);

/* False for a rule that the normal form answers. */
bool rule_searches(const CompiledRule *entry);

/* A message, a fix or a call, with the bound code in place of its metavariables. */
const char *finding_fill(const Unit *unit, const Finding *finding, const char *text);

void dump_findings(Text *out, const Unit *unit, const Findings *findings);

#endif
