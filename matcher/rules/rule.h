/* rule.h - One entry of the catalogue, as plain data that can be built into the program. */
#ifndef MATCHER_RULE_H
#define MATCHER_RULE_H

#include "support/context.h"

/* C text from a rule file, with its place there for messages. */
typedef struct {
    const char *text;
    const char *path;
    unsigned line, column;
} RuleText;

typedef struct {
    const char *file;  /* in kernels/ */
    const char *types; /* the element types that it takes, separated by spaces */
    RuleText call;
    int least_count; /* with fewer iterations of any loop, the original is faster */
} RuleKernel;

typedef struct {
    const char *id;
    const char *message;
    const char *tags; /* separated by spaces */
    RuleText pattern;
    RuleKernel kernel; /* a rule with no kernel file only searches */
} Rule;

#endif
