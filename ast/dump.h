/* dump.h - What the front end made of the main file, as text for people and for tests. */
#ifndef AST_DUMP_H
#define AST_DUMP_H

#include "ast/unit.h"

/* One node on each line, with its role in its parent. */
void dump_ast(Text *out, const Unit *unit);

/* The same tree, for Graphviz. */
void draw_ast(Text *out, const Unit *unit);

/* Each declared name with its type, and each struct and union with its layout. */
void dump_types(Text *out, const Unit *unit);

#endif
