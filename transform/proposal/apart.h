/* apart.h - Do two operands of a loose match lead to different memory?
 * If that cannot be proved, but the match is a loop whose subscripts show how much of each it
 * touches, it is checked at run time. */
#ifndef TRANSFORM_PROPOSAL_APART_H
#define TRANSFORM_PROPOSAL_APART_H

#include "analysis/memory/guard.h"
#include "transform/proposal/operand.h"

/* Gives the reason why they may overlap, or NULL. Each is an array, a pointer or an element. */
const char *keep_apart(const LooseMatch *match, const Operand *a, const Operand *b, Guard *guard);

#endif
