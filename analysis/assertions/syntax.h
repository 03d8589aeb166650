/* syntax.h - From the text of a line, such as `independent private(t)`, to its assertions. */
#ifndef ANALYSIS_ASSERTIONS_SYNTAX_H
#define ANALYSIS_ASSERTIONS_SYNTAX_H

#include "analysis/assertions/assertion.h"
#include "parser/scope.h"

/* What follows the word c2omp in a pragma; NULL for any other token. Reports an error if only that
 * word is misspelt. */
const char *assertions_in_pragma(Context *context, const Token *token);
bool is_assertion_pragma(const Unit *unit, const Node *node);

/* Names must be among `scopes`, unless that is NULL. Gives nothing after an error. */
Assertions parse_assertions(const Unit *unit, const Scopes *scopes, const char *line, Span span);

#endif
