/* source_file.h - A scanned file, with an index of its directives.
 * Each #if knows its next arm, so skipping an arm, or a guarded header, is one jump. */
#ifndef LEXER_DIRECTIVES_SOURCE_FILE_H
#define LEXER_DIRECTIVES_SOURCE_FILE_H

#include "lexer/macros/macro.h"
#include "lexer/scanner.h"

typedef enum {
    DIRECTIVE_UNKNOWN,
    DIRECTIVE_IGNORED,
    DIRECTIVE_IF, /* and #ifdef, #ifndef */
    DIRECTIVE_ELIF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_INCLUDE, /* and #include_next, #import */
    DIRECTIVE_EMBED,
    DIRECTIVE_LINE, /* and the `# 12 "file"` of preprocessed text */
    DIRECTIVE_ERROR,
    DIRECTIVE_WARNING,
    DIRECTIVE_PRAGMA,
} DirectiveKind;

typedef struct Directive Directive;
struct Directive {
    DirectiveKind kind;
    const char *word;    /* after the # */
    size_t begin, end;   /* its tokens in the file, from the # on */
    TokenSlice operands; /* after the word */
    Span span;
    Directive *next_arm; /* the #elif, #else or #endif that ends its arm; NULL if none does */
    const Macro *macro;  /* what a #define was parsed as */
    bool is_include_guard;
    bool has_warned; /* once is enough, however often the file is read */
};

typedef struct {
    const Source *source;
    TokenVec tokens;
    VEC(Directive) directives;
    bool has_include_guard;
    bool was_read;
    bool is_read_once;                  /* by #pragma once or #import */
    const Conditional *last_skipped_in; /* the last whose skipped arm includes it */
} SourceFile;

/* NULL after an error. */
SourceFile *source_file_scan(Scanner *scanner, const Source *source);

/* The start of the line after the directive, or the end of the file. */
Position line_after(const SourceFile *file, const Directive *directive);

#endif
