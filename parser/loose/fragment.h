/* fragment.h - Reads any piece of C: a pattern, or a macro's body or argument. */
#ifndef PARSER_LOOSE_FRAGMENT_H
#define PARSER_LOOSE_FRAGMENT_H

#include "parser/build.h"

/* An expression, a TYPE_NAME, an INITIALIZER_LIST, or else a list of the items of a block. Only a
 * pattern can fail: then the result is NULL, and p->failure says where. */
Node *read_fragment(Parser *p, TokenRange tokens);

/* The same as one node, with a BLOCK around items. In a pattern, items are a failure. */
Node *read_operand(Parser *p, TokenRange tokens);

/* Does the statement or declaration end without its semicolon? */
bool lacks_semicolon(const Parser *p, const Node *item);

#endif
