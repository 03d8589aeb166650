/* directives.h - Reads a #define or #include line as a node, so that patterns can find it. */
#ifndef PARSER_LOOSE_DIRECTIVES_H
#define PARSER_LOOSE_DIRECTIVES_H

#include "parser/state.h"

/* NULL if the line is anything else, or malformed: then p->failure says where. */
Node *read_directive(Parser *p, TokenIndex hash);

#endif
