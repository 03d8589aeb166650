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

typedef enum {
    ARGUMENT_VALUE,
    ARGUMENT_SIZE, /* in bytes, of the blocks */
    ARGUMENT_BLOCK_READ,
    ARGUMENT_BLOCK_WRITTEN,
    ARGUMENT_STRING, /* read, up to wherever it ends */
    ARGUMENT_RESULT, /* points to one value that is written */
    ARGUMENT_STATE,  /* points to one value that is read and written */
    ARGUMENT_FREED,
} ArgumentUse;

enum { MAX_LIBRARY_ARGUMENTS = 3 };

/* A function that touches nothing but what its arguments point to. */
typedef struct {
    const char *names;
    int count;
    ArgumentUse arguments[MAX_LIBRARY_ARGUMENTS];
    bool may_set_errno;
} LibraryEffect;

/* NULL if the call is to no such function. */
const LibraryEffect *library_effect(const Node *call);

/* Why the order of these calls matters, to follow "which"; NULL if we do not know the function. */
const char *library_obstacle(const Node *call);

/* Does the call end the program? */
bool library_call_stops(const Node *call);

/* A function that the file defines is the user's own, whatever its name. */
CallKind call_kind(const Node *call);

/* The name of the library function that is called, without any "__builtin_"; else "". */
const char *library_name(const Node *call);

/* Is it one of the space-separated `families`, or its float or long double version? */
bool is_in_family(const char *name, const char *families);
bool calls_family(const Node *call, const char *families);

#endif
