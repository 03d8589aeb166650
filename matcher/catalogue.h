/* catalogue.h - The rules in force for a run, with their patterns parsed. */
#ifndef MATCHER_CATALOGUE_H
#define MATCHER_CATALOGUE_H

#include "ast/unit.h"
#include "matcher/rules/rule.h"

typedef struct {
    const Rule *rule;
    const Node *pattern;
    const Node *call; /* the kernel's, or NULL */
} CompiledRule;

typedef VEC(CompiledRule) Catalogue;

/* Adds the built-in rules, then those of each file. False after an error. */
bool catalogue_load(Context *context, const StringVec *rule_files, Catalogue *catalogue);

/* Keeps only the kernels with one of the comma-separated tags, or with "none", no kernel at all.
 * Rules that only search stay. False after an error: a tag that no kernel has. */
bool catalogue_restrict(Context *context, Catalogue *catalogue, const char *tags);

#endif
