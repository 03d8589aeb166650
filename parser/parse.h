/* parse.h - From tokens to a tree, for programs and for patterns. */
#ifndef PARSER_PARSE_H
#define PARSER_PARSE_H

#include "ast/unit.h"

/* NULL after an error. The tree has no types or symbols until resolve() has run. */
Unit *parse_unit(Context *context, const Preprocessed *input);

/* A pattern, from tokenize(), may hold `$X` for a name, expression or type, and `...` for any
 * statements, arguments, expression or `for` header. The root is an expression, a statement, a
 * declaration or a function definition; or a BLOCK with no tokens, for several statements. */
Unit *parse_pattern(Context *context, const Preprocessed *input);

/* Gives each name its symbol and each expression its type. False after an error. */
bool resolve(Unit *unit);

#endif
