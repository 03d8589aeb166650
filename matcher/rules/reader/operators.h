/* operators.h - Reads the formula of a rule: `patterns`, `pattern-not` and the other operators. */
#ifndef MATCHER_READER_OPERATORS_H
#define MATCHER_READER_OPERATORS_H

#include "matcher/rules/reader/field.h"

/* A rule has exactly one of these. */
#define FORMULA_KEYS "pattern patterns pattern-either pattern-regex"

/* What the text of a `pattern` is written in. */
typedef enum {
    LANGUAGE_C,
    LANGUAGE_REGEX,
    LANGUAGE_GENERIC, /* any text: its regular expressions are supported, its patterns are not */
    LANGUAGE_OTHER,
} Language;

/* Of space-separated names, the one that comes first in the list above. */
Language language_among(const char *names);

Formula read_formula(Context *context, const YamlNode *rule, Language language);

#endif
