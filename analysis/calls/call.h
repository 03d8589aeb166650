/* call.h - Adds what a call does to the account of a loop.
 * As a rule the callee's body is read in place, with the arguments for its parameters, so its
 * effects come out as sections of the caller's arrays: after `fill(table[i], n)`, table[i][0 ..
 * n-1] is written. A function that is recursive, too large or holds a `goto` gets a rough summary
 * instead, and the C library has a table. */
#ifndef ANALYSIS_CALLS_CALL_H
#define ANALYSIS_CALLS_CALL_H

#include "analysis/body/reader.h"

/* call.c */
Value evaluate_call(Reader *reader, const Node *call);
void read_return(Reader *reader, const Node *statement);

/* Is the last thing that the statement or expression does to end the program? */
bool always_stops(const World *world, const Node *node);

void note_callee(Reader *reader, const Function *function);
void refuse_call(Reader *reader, const Node *call);

/* libc.c. False if the table does not have the function. */
bool read_library_call(Reader *reader, const Node *call, Value *result);

/* summary.c */
void summarize_call(Reader *reader, const Node *call, const Function *function);

#endif
