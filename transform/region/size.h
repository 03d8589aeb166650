/* size.h - Has a variable the same size in every build?
 * `double row[N]` may go on a thread's stack only if no -DN=10000000 can make it huge. */
#ifndef TRANSFORM_REGION_SIZE_H
#define TRANSFORM_REGION_SIZE_H

#include "ast/unit.h"

/* In bytes; UNKNOWN_SIZE if it may vary, or if its type is too tangled to tell. */
int64_t fixed_size(const Unit *unit, const Symbol *variable);

#endif
