/* size.h - Has a variable the same size in every build?
 * `double row[N]` may go on a thread's stack only if no -DN=10000000 can make it huge. */
#ifndef ANALYSIS_SIZE_H
#define ANALYSIS_SIZE_H

#include "ast/unit.h"

/* In bytes; UNKNOWN_SIZE if it may vary, or if its type is too tangled to tell. */
int64_t fixed_size(const Unit *unit, const Symbol *variable);

/* Are its size and the offsets of its fields the same in every build? */
bool has_fixed_layout(const Unit *unit, const Record *record);

#endif
