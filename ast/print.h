/* print.h - From a tree back to C. */
#ifndef AST_PRINT_H
#define AST_PRINT_H

#include "ast/unit.h"
#include "support/map.h"

/* The tree alone, with macros expanded. No parentheses are added: PAREN nodes hold them. */
void print_pretty(Text *out, const Unit *unit, const Node *node);

/* For use in the user's file: a subtree that has editable bytes, on one line with no comment and
 * no __LINE__, keeps its spelling (`N`, `A(i,j)`). Lines end in \n, but for the last, and each
 * level is indented by `indent`. The text is always complete, but the result is false if it holds
 * an already expanded name that the preprocessor would expand again. */
bool print_as_written(Text *out, const Unit *unit, const Node *node, const char *indent);

/* The same, but a node that is in `substitutes` is printed as the string that it maps to. */
bool print_substituted(Text *out, const Unit *unit, const Node *node, const char *indent,
                       const Map *substitutes);

/* The two results of print_as_written, each by itself and with no indentation. */
const char *node_as_written(const Unit *unit, const Node *node);
bool can_print(const Unit *unit, const Node *node);

/* Its name, in parentheses if another build may define it as `1 + 2`. */
const char *constant_operand(Arena *arena, const NamedConstant *constant);

/* print_as_written for a message: one line, shortened if it is long. */
const char *print_excerpt(const Unit *unit, const Node *node);

#endif
