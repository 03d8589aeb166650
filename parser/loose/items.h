/* items.h - Reads the items of a file or block as written, each in a run of the grammar of its own.
 * So a failure costs part of one statement, and never the function around it. */
#ifndef PARSER_LOOSE_ITEMS_H
#define PARSER_LOOSE_ITEMS_H

#include "parser/build.h"

/* Never fails: what no repair helps becomes UNPARSED. The asides among the tokens are read too. */
NodeList read_items(Parser *p, TokenRange tokens);

/* For the grammar, when it has just taken the opening brace of a block and no token more. In a file
 * read as written, this reads the block's items, and moves the grammar on to the closing brace. */
NodeList begin_block_items(Parser *p, TokenRange here);

#endif
