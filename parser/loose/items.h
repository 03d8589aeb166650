/* items.h - Reads the items of a file or block as written, each in a run of the grammar of its own.
 * So a failure costs part of one statement, and never the function around it. */
#ifndef PARSER_LOOSE_ITEMS_H
#define PARSER_LOOSE_ITEMS_H

#include "parser/build.h"

/* Never fails: what no repair helps becomes UNPARSED. The asides among the tokens are read too.
 * The rows of a table that is included elsewhere come as one statement: an INITIALIZER_LIST. */
NodeList read_file_items(Parser *p, TokenRange tokens);

/* The same for a macro's body or argument, but without asides. Like an aside, it may begin or end
 * with a joint, as `, line` and `do {` do: see UNPARSED in ast/nodes.def. */
NodeList read_macro_items(Parser *p, TokenRange tokens);

/* For the grammar, when it has just taken the opening brace of a block and no token more. In a file
 * read as written, this reads the block's items, and moves the grammar on to the closing brace. */
NodeList begin_block_items(Parser *p, TokenRange here);

#endif
