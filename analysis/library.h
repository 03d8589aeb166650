/* library.h - What calls to the C library do. */
#ifndef ANALYSIS_LIBRARY_H
#define ANALYSIS_LIBRARY_H

#include "ast/node.h"

typedef enum {
    CALL_UNKNOWN,
    CALL_CHEAP,     /* a function of its arguments alone, a few instructions long: fabs */
    CALL_MATH,      /* the same, but slower, and it may set errno: sqrt */
    CALL_ALLOCATES, /* gives memory that nothing else points to: malloc */
} CallKind;

/* A function that the file defines is the user's own, whatever its name. */
CallKind call_kind(const Node *call);

/* The name of the library function that is called, without any "__builtin_"; else "". */
const char *library_name(const Node *call);

/* Is it to one of the space-separated `families`, or its float or long double version? */
bool calls_family(const Node *call, const char *families);

#endif
