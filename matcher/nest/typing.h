/* typing.h - Does a statement compute in the type of its elements?
 * A kernel is written for one type, and a pattern says nothing of conversions: `i / 2` and
 * `x[i] / 2` have the same form, but only one is a floating-point division. */
#ifndef MATCHER_NEST_TYPING_H
#define MATCHER_NEST_TYPING_H

#include "matcher/nest/nest.h"

/* Gives where it does not, or NULL. */
const char *find_stray_type(const Unit *unit, const NestMatch *match, const Form *value);

#endif
