/* scanner.h - From bytes to preprocessing tokens (C11 6.4).
 * A file is scanned once, whole. Scanning does not judge: what is no token becomes TOKEN_STRAY,
 * since it may lie in an arm that is skipped. */
#ifndef LEXER_SCANNER_H
#define LEXER_SCANNER_H

#include "lexer/dialect.h"
#include "lexer/splice.h"
#include "lexer/token.h"
#include "support/context.h"

typedef struct {
    Context *context;
    Dialect dialect;
    SplicedText input;
    Text spelling; /* scratch */

    TokenVec *out;
    Span fixed_span;     /* of every token, when the text is in no file */
    size_t line_start;   /* the index in `out` of the first token of this line */
    uint16_t next_flags; /* what has been seen since the last token */
    bool in_support_code;
    const char *raw_string; /* the start of the one being read */
} Scanner;

Scanner scanner_new(Context *context, Dialect dialect);

/* Adds the tokens of a file to `out`. A comment that is never closed gives a last, stray token.
 * False, after an error, if the file is not text or has too many tokens. */
bool scan_source(Scanner *scanner, const Source *source, TokenVec *out);

/* Adds the tokens of text that ## or _Pragma made, each with the given span. */
void scan_text(Scanner *scanner, const Text *text, Span span, TokenVec *out);

/* Runs the rules of scan.l over `input`. The rest of this header is for their actions. */
void scanner_run(Scanner *scanner);

/* `text` points into the input. These two return false when scanning must stop. */
bool scanner_add(Scanner *scanner, TokenKind kind, const char *text, size_t length);
bool scanner_add_extended_name(Scanner *scanner, const char *text, size_t length);

/* Adds GNU C's R"x(...)x" as an ordinary string, if `ending` has the delimiter that opened it. */
bool scanner_close_raw_string(Scanner *scanner, const char *ending, size_t length);

void scanner_end_line(Scanner *scanner);
void scanner_see_comment(Scanner *scanner, const char *text);
bool scanner_expects_header_name(const Scanner *scanner);

#endif
