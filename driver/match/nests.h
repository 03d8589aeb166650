/* nests.h - The matches of kernel rules, found by the passes of a translation. */
#ifndef DRIVER_MATCH_NESTS_H
#define DRIVER_MATCH_NESTS_H

#include "driver/match/inspection.h"

/* Adds a result for each nest whose kernel would be used or proposed, however small its work. Under
 * --explain, each other nest of a rule's shape gets a remark. False after an error. */
bool find_nests(Inspection *file, const Options *options, const Catalogue *catalogue);

#endif
