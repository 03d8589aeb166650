/* code.h - Can a loop's text, and all that it calls, be compiled for a device?
 * A device has no files, no heap worth the name, small stacks and no long double. */
#ifndef ANALYSIS_DEVICE_CODE_H
#define ANALYSIS_DEVICE_CODE_H

#include "analysis/body/body.h"

typedef struct {
    Symbols variables;     /* that the loop's own text names, and that are declared outside it */
    FunctionVec functions; /* that it can reach, even where the proof has left the call out */
    Symbols globals;       /* that those name; all are of the loop's file */
    /* Such as `f(p)->x`, which clang takes only if `target` is a directive of its own. */
    bool has_computed_member;
} DeviceCode;

enum { MAX_DEVICE_STACK = 16384 }; /* in bytes, for one variable of one thread */

/* Gives the reason why not, or NULL. */
const char *find_device_code(const Analysis *analysis, const Loop *loop, DeviceCode *code);

/* Is it `const`, with a value that the device's copy has from the start? */
bool is_fixed_global(const Symbol *variable);

/* One that has another value on a device, which a pointer to a node has not. */
bool holds_pointer(const Type *type);

#endif
