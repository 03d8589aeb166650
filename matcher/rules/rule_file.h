/* rule_file.h - Reads rules from a Semgrep-style YAML file.
 * It needs nothing but support/, since the build also uses it, to make the built-in catalogue.
 * A key that is not understood is refused by name: ignored, it would change what a rule means. */
#ifndef MATCHER_RULE_FILE_H
#define MATCHER_RULE_FILE_H

#include "matcher/rules/rule.h"

typedef VEC(Rule) Rules;

/* Adds the rules in `source`; their ids must be new. False after an error. */
bool rule_file_parse(Context *context, const Source *source, Rules *rules);

#endif
