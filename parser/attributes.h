/* attributes.h - Reads a run of attributes, which the grammar then sees as one token.
 * Their arguments need only be balanced, and so have no place in an LALR(1) grammar. */
#ifndef PARSER_ATTRIBUTES_H
#define PARSER_ATTRIBUTES_H

#include "parser/state.h"

bool is_attribute_at(const Parser *p, TokenIndex index);

/* An ATTRIBUTES node, or NULL if the first is malformed. */
Node *read_attributes(Parser *p, TokenIndex begin);

#endif
