/* catalogue.h - The rules in force for a run, with their patterns parsed. */
#ifndef MATCHER_CATALOGUE_H
#define MATCHER_CATALOGUE_H

#include "ast/unit.h"
#include "matcher/rule.h"

typedef struct {
    const Rule *rule;
    const Node *pattern;
    const Node *call; /* the kernel's, or NULL */
} CompiledRule;

typedef VEC(CompiledRule) Catalogue;

/* The built-in rules, then those of each file. `kernels` is the value of --kernels, or NULL.
 * False after an error. */
bool catalogue_load(Context *context, const StringVec *rule_files, const char *kernels,
                    Catalogue *catalogue);

#endif
