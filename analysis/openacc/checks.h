/* checks.h - Refuses a construct that the standard forbids, or that we cannot translate. */
#ifndef ANALYSIS_OPENACC_CHECKS_H
#define ANALYSIS_OPENACC_CHECKS_H

#include "analysis/openacc/construct.h"

/* Where it stands, and what follows it. False after an error. */
bool check_place(const Analysis *analysis, const AccConstruct *construct);

/* What its statement holds, once all constructs are known. */
bool check_contents(const AccConstructs *constructs, const AccConstruct *construct);

#endif
