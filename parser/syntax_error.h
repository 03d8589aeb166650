/* syntax_error.h - Puts a failure of the grammar into words. */
#ifndef PARSER_SYNTAX_ERROR_H
#define PARSER_SYNTAX_ERROR_H

#include "parser/state.h"

/* The tokens of the grammar that a message may ask for, likeliest first. The last is zeroed. */
typedef struct {
    int token;
    const char *description;
} Expectation;

extern const Expectation expectations[];

/* `begin` is the first token of the declaration that failed. */

/* Reports an error, and returns true, if the failure shows that the text is C++. */
bool report_cplusplus(Parser *p, TokenIndex begin);

void report_syntax_error(Parser *p, TokenIndex begin);

#endif
