/* substitute.h - A macro's body with its arguments put in (C11 6.10.3.1 to 6.10.3.3).
 * That covers #, ## and __VA_OPT__, and GNU C's `, ## __VA_ARGS__`. */
#ifndef LEXER_MACROS_SUBSTITUTE_H
#define LEXER_MACROS_SUBSTITUTE_H

#include "lexer/state.h"

typedef struct {
    const Macro *macro;
    Token name;
    TokenVec text;         /* the name, and the arguments with their parentheses and commas */
    TokenVec expanded;     /* the arguments that were needed in expanded form */
    size_t first_argument; /* in Preprocessor.arguments */
    bool omits_variadic;
    const NamedConstant *constant; /* for the tokens of the body */
    bool ends_with_space;          /* the replacement does, before an empty argument */
} Call;

void substitute(Preprocessor *pp, Call *call, TokenVec *out);

TokenSlice written_argument(const Preprocessor *pp, const Call *call, size_t index);

/* Valid until another argument is expanded. */
TokenSlice expanded_argument(Preprocessor *pp, Call *call, size_t index);

/* Adds a backslash before each quote and backslash. */
void add_escaped(Text *out, const char *bytes, size_t length);

#endif
