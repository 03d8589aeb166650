/* liveness.h - Is what a loop leaves in a variable ever read?
 * It is not if each use of the variable, anywhere in the program, lies in some loop whose
 * iterations write what they read of it. That is how scratch arrays are used, also global ones. A
 * variable that other files can name qualifies only in a closed program. */
#ifndef ANALYSIS_COPIES_LIVENESS_H
#define ANALYSIS_COPIES_LIVENESS_H

#include "analysis/body/body.h"

bool is_needed_after(Analysis *analysis, const Loop *loop, const Symbol *variable);

/* Where the loop may store or compare the address of the base; NULL if it does not. */
const BaseUse *find_leak(const Analysis *analysis, const Body *body, Base base);

#endif
