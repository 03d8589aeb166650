/* catalogue.h - The rules in force for a run, with their patterns parsed. */
#ifndef MATCHER_CATALOGUE_H
#define MATCHER_CATALOGUE_H

#include "ast/unit.h"
#include "matcher/comparison/comparison.h"
#include "matcher/computation.h"
#include "matcher/kernel_file.h"
#include "matcher/nest/nest_pattern.h"
#include "matcher/regex/regex.h"
#include "matcher/rules/rule.h"

typedef struct CompiledFormula CompiledFormula;
struct CompiledFormula {
    const Formula *formula;
    const Name *metavariable;
    const Node *pattern; /* of a PATTERN; a TYPE_NAME for a METAVARIABLE_TYPE */
    const Unit *unit;    /* that holds the pattern, for its tokens */
    const Regex *regex;
    const Comparison *comparison;
    const CompiledFormula *operands; /* formula->operand_count of them */
};

typedef struct {
    const Rule *rule;
    const CompiledFormula *formula;
    bool is_builtin;
    Computation computation; /* if it is found by code; it then has none of what follows */

    /* Of a kernel rule. */
    const Node *call;
    const KernelFile *kernel_file;
    const Node **conditions;        /* by requirement: the condition of `holds`, else NULL */
    VEC(const NestPattern *) nests; /* the patterns that are matched strictly, */
    const char *why_loose;          /* or else why a match of the formula is no proof */
} CompiledRule;

typedef VEC(CompiledRule) Catalogue;

/* The functions below give false after an error. */

bool catalogue_add_builtin(Context *context, Catalogue *catalogue);

/* Adds a rule file, or every *.yaml and *.yml in a folder and below it, in the order of their
 * paths. Each rule that is wrong gets its own error. */
bool catalogue_add_path(Context *context, const char *file_or_folder, Catalogue *catalogue);

/* Adds a rule whose id is "-". The fix may be NULL. */
bool catalogue_add_pattern(Context *context, const char *pattern, const char *fix,
                           Catalogue *catalogue);

/* Adds the built-in rules, then those of each path. */
bool catalogue_load(Context *context, const StringVec *rule_paths, Catalogue *catalogue);

/* Keeps only the kernels with one of the comma-separated tags, or with "none", no kernel at all.
 * Rules that only search stay. It is an error if no kernel has some tag. */
bool catalogue_restrict(Context *context, Catalogue *catalogue, const char *tags);

#endif
