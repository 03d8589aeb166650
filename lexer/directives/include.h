/* include.h - Headers are found as gcc finds them.
 * A name in quotes is sought beside the including file and in the -iquote folders. Then any name is
 * sought in the -I folders, the -isystem folders, those that configure recorded, and last among the
 * headers that are built in. */
#ifndef LEXER_DIRECTIVES_INCLUDE_H
#define LEXER_DIRECTIVES_INCLUDE_H

#include "lexer/state.h"

/* The main file must have been scanned. */
void include_set_up(Preprocessor *pp, const PreprocessOptions *options);

void obey_include(Preprocessor *pp, Directive *directive);

typedef struct {
    SourceFile *file; /* NULL for a system header too */
    const char *path;
    bool is_unknown;
} SkippedHeader;

/* What an #include in a skipped arm would read. Reports nothing. */
SkippedHeader find_skipped_header(Preprocessor *pp, const Directive *directive);

/* For __has_include and __has_include_next. */
bool header_exists(Preprocessor *pp, TokenSlice operand, bool is_next, Span span);

typedef struct {
    const char *name; /* NULL after an error */
    bool is_angled;
    TokenSlice rest; /* what follows the name */
} HeaderName;

/* Macros in the operand are expanded into `buffer`. */
HeaderName read_header_name(Preprocessor *pp, TokenSlice operand, Span span, TokenVec *buffer);

/* The path of a file for #embed, or NULL. */
const char *find_resource(Preprocessor *pp, HeaderName header);

#endif
