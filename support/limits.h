/* limits.h - How much input c2omp takes before it refuses.
 * Each limit lies far above real code, and turns a crash or a hang into a message.
 * docs/front-end.md lists them. */
#ifndef SUPPORT_LIMITS_H
#define SUPPORT_LIMITS_H

enum {
    MAX_FILE_BYTES = 64 << 20,
    MAX_TOTAL_BYTES = 1 << 30,          /* all files of a run */
    MAX_TOKENS = 16000000,              /* in one file, and in one unit after preprocessing */
    MAX_PREPROCESSOR_STEPS = 100000000, /* tokens copied, bytes pasted, and the like */
    MAX_EXPANSION_TOKENS = 4000000,     /* copied for one outermost macro invocation */
    MAX_MACRO_NESTING = 1000,           /* invocations inside arguments */
    MAX_INCLUDE_DEPTH = 200,
    MAX_INCLUDES = 100000,
    MAX_CONDITIONAL_NESTING = 1000, /* #if groups, and parentheses in their conditions */
    MAX_TREE_HEIGHT = 10000,        /* of expressions, statements and types */
    BASE_REPAIR_STEPS = 2000000,    /* tokens read again, to make sense of unexpanded macros */
    REPAIR_STEPS_PER_TOKEN = 10,
    MAX_REPAIR_STEPS = 6000000,   /* at the outset; each costs memory */
    REPAIR_STEPS_PER_BLOCK = 200, /* granted on the way, so that garbage cannot use them up */
};

#endif
