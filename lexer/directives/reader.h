/* reader.h - The tokens of the open files, with the directives between them obeyed. */
#ifndef LEXER_DIRECTIVES_READER_H
#define LEXER_DIRECTIVES_READER_H

#include "lexer/state.h"

/* `next_directory` is where an #include_next in the file starts its search. */
void reader_enter(Preprocessor *pp, SourceFile *file, const char *path, Origin origin,
                  size_t next_directory);
void reader_leave(Preprocessor *pp);

/* Reads a token or a directive. A directive gives TOKEN_PRAGMA or, mostly, TOKEN_NONE.
 * The end of each file gives TOKEN_END. */
Token reader_next(Preprocessor *pp);

/* A directive counts as its '#', so a macro's name never finds its '(' beyond one. */
TokenKind reader_peek(const Preprocessor *pp);

/* Goes on reading at a later directive of the current file. */
void reader_jump(Preprocessor *pp, const Directive *directive);

#endif
