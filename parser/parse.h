/* parse.h - From tokens to a tree, for programs and for patterns. */
#ifndef PARSER_PARSE_H
#define PARSER_PARSE_H

#include "ast/unit.h"

/* NULL after an error. The tree has no types or symbols until resolve() has run. */
Unit *parse_unit(Context *context, const Preprocessed *input);

/* A pattern, from tokenize(), is C with these additions:
 *     $X            any name, expression or type; with no semicolon, an EXPRESSION_STATEMENT too
 *     (char *$X)    a TYPED_METAVARIABLE
 *     <... e ...>   a DEEP expression
 *     ...  $...X    an ELLIPSIS: statements, an expression, a `for` header, or items of any list
 * The root is an expression, a TYPE_NAME, a statement, a declaration, a DEFINE, an INCLUDE or a
 * FUNCTION, perhaps with no specifiers; or a BLOCK with no tokens, for several statements. */
Unit *parse_pattern(Context *context, const Preprocessed *input);

/* The same for a type, such as `size_t` or `$T *`. The root is a TYPE_NAME. */
Unit *parse_type_pattern(Context *context, const Preprocessed *input);

/* Gives each name its symbol and each expression its type. False after an error. */
bool resolve(Unit *unit);

#endif
