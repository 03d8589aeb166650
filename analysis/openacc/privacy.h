/* privacy.h - Which variables may each iteration of a directed loop have for itself?
 * A `private` clause on the loop says so. But most programs lean on the rule that each gang has its
 * own scalars, or name their scratch arrays on the `parallel` around the loop. */
#ifndef ANALYSIS_OPENACC_PRIVACY_H
#define ANALYSIS_OPENACC_PRIVACY_H

#include "analysis/openacc/construct.h"

/* A copy that is any bigger is not put on a thread's stack. */
enum { ACC_MAX_STACK_COPY = 64 * 1024 };

/* Is it more than a number or a pointer that only its name leads to? `entry` may be NULL. */
bool is_kept_in_memory(const Analysis *analysis, const Symbol *variable, const AccVariable *entry,
                       const Node *code);

/* The entry by which each iteration of an independent loop has memory of its own; or NULL. */
const AccVariable *iteration_memory(const AccConstructs *constructs, const AccConstruct *directed,
                                    const Symbol *variable);

/* Does no iteration want the value that another left in the scalar, nor any code after the loop? */
bool is_iteration_scalar(const AccConstructs *constructs, const AccConstruct *directed,
                         const Symbol *variable);

/* A read in the loop that may see a value from before its iteration, or NULL. */
const Node *find_stale_read(const Analysis *analysis, const Loop *loop, const Symbol *variable);

/* The `reduction` clause that covers the variable in this loop, or NULL. */
const AccClause *reduction_over(const AccConstruct *directed, const Symbol *variable);

/* Does a loop inside it have a copy of its own, which serves all the uses? */
bool is_private_further_in(const AccConstructs *constructs, const AccConstruct *directed,
                           const Symbol *variable);

/* Why iterations that are independent in OpenACC's sense may still meet in our memory, where all
 * gangs are one; or NULL. With `copied`, arrays of which each thread could have a copy during the
 * loop are no such reason, but are put there. */
const char *why_gangs_would_meet(const AccConstructs *constructs, const AccConstruct *directed,
                                 Symbols *copied);

#endif
