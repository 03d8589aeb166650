/* builtin_rules.h - The rules of patterns/, which compile_rules.c turns into C at build time. */
#ifndef MATCHER_BUILTIN_RULES_H
#define MATCHER_BUILTIN_RULES_H

#include "matcher/rules/rule.h"

/* The last entry has no id. */
extern const Rule builtin_rules[];

#endif
