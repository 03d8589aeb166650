/* rule_file.h - Reads rules from a YAML file in Semgrep's format.
 * It needs nothing but support/, since the build also uses it, to make the built-in catalogue.
 * A key that is not understood is refused by name: ignored, it would change what a rule means. */
#ifndef MATCHER_RULE_FILE_H
#define MATCHER_RULE_FILE_H

#include "matcher/rules/rule.h"

typedef VEC(Rule) Rules;

typedef struct {
    Rules rules;          /* those without an error; each of the others has had its own */
    size_t foreign_count; /* of rules for other languages, which are left out with a warning */
} RuleFile;

RuleFile rule_file_parse(Context *context, const Source *source);

#endif
