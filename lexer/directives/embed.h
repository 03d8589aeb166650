/* embed.h - #embed, which turns the bytes of a file into a list of numbers (C23 6.10.4). */
#ifndef LEXER_DIRECTIVES_EMBED_H
#define LEXER_DIRECTIVES_EMBED_H

#include "lexer/state.h"

/* The values of __has_embed. */
typedef enum { EMBED_NOT_FOUND, EMBED_FOUND, EMBED_EMPTY } EmbedStatus;

void obey_embed(Preprocessor *pp, const Directive *directive);

EmbedStatus embed_status(Preprocessor *pp, TokenSlice operand, Span span);

#endif
