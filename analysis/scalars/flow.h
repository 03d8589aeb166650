/* flow.h - Which assignments of a scalar can a read see?
 * One forward walk gives each read its *cover*: the latest assignment that surely runs before it.
 * Two questions then become comparisons of positions. A variable can be private in a loop if all
 * its reads there have their covers there. It is dead after a loop if no stretch from a cover to
 * its read passes the loop's end.
 *     t = 0;                      the cover of the last line's read
 *     for (...) {
 *         t = a[i];               the cover of the next line's read, so t can be private
 *         b[i] = t * t;
 *     }
 *     use(t);                     its stretch, from the first line, passes the loop: t is live
 */
#ifndef ANALYSIS_SCALARS_FLOW_H
#define ANALYSIS_SCALARS_FLOW_H

#include "analysis/loops/loop.h"

void find_flow(Analysis *analysis);

/* Might this read, inside the loop, see a value from before the iteration began? */
bool sees_earlier_value(const Analysis *analysis, const Node *read, const Loop *loop);

/* Has the variable surely been given a value when this read, inside the loop, is reached, and
 * before the loop began? */
bool is_set_before(const Analysis *analysis, const Node *read, const Loop *loop);

bool is_live_after(const Analysis *analysis, const Symbol *variable, const Loop *loop);

/* The same two questions, of a statement that an OpenACC directive governs. */
bool sees_value_before_marked(const Analysis *analysis, const Node *read, const Node *statement);
bool is_live_after_marked(const Analysis *analysis, const Symbol *variable, const Node *statement);

/* Is it assigned on every path through the loop's body? */
bool is_always_assigned(const Analysis *analysis, const Symbol *variable, const Loop *loop);

#endif
