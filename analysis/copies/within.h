/* within.h - Does an access always fall within a list of sections? */
#ifndef ANALYSIS_COPIES_WITHIN_H
#define ANALYSIS_COPIES_WITHIN_H

#include "analysis/body/body.h"
#include "analysis/copies/section.h"
#include "analysis/memory/guard.h"

typedef struct {
    const Analysis *analysis;
    Guard *guard;
    int64_t budget; /* in calls of the solver */
} Containment;

/* With `may_add_checks`, a relation between sizes, such as m <= n, may be left to the guard. */
bool is_within(Containment *containment, const Access *access, const Section *sections,
               bool may_add_checks);

#endif
