/* foreign.h - Input that is not C, named for what it is.
 * "stray byte 0xE2" helps nobody who pasted code from a slide. The functions named refuse_ report
 * an error and return true if they know the input. */
#ifndef LEXER_FOREIGN_H
#define LEXER_FOREIGN_H

#include "lexer/token.h"
#include "support/diag.h"

/* UTF-16, UTF-32 and binary files. */
bool refuse_unless_text(Diagnostics *diags, const Source *source);

/* `tokens` are those of a whole file, before preprocessing. */
bool refuse_fortran(Diagnostics *diags, TokenSlice tokens);

bool refuse_cplusplus_header(Diagnostics *diags, const char *name, Span span);

/* Stray tokens and the markers of a merge conflict. */
bool refuse_token(Diagnostics *diags, const Token *token);

/* Is it the opening of a comment that runs to the end of the file? */
bool is_unclosed_comment(const Token *token);

/* False for the spaces, punctuation and symbols beyond ASCII. */
bool is_name_character(uint32_t code_point);

#endif
