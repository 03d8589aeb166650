/* assume.h - The condition of `assume`, as sums that are not negative.
 * `m < ld && !debug` becomes ld - m - 1, debug and -debug. */
#ifndef ANALYSIS_ASSERTIONS_ASSUME_H
#define ANALYSIS_ASSERTIONS_ASSUME_H

#include "analysis/assertions/clause.h"

/* Adds to the sums of the assertion being read. */
void read_assumptions(Clause *clause);

#endif
