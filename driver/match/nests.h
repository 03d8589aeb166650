/* nests.h - The matches of kernel rules, found by the passes of a translation. */
#ifndef DRIVER_MATCH_NESTS_H
#define DRIVER_MATCH_NESTS_H

#include "driver/match/inspection.h"

/* Has a loose rule with `requires` found something? Only the analysis can answer those. */
bool awaits_requirements(const Inspection *file);

/* Drops the results of `searches` that fail a requirement. Adds one for each nest whose kernel
 * would be used or proposed, however small its work. Under --explain, each near miss gets a remark.
 * False after an error. */
bool find_nests(Inspection *file, const Options *options, const Catalogue *strict,
                const Catalogue *searches);

#endif
