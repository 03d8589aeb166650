/* evaluate.h - The arithmetic of #if (C11 6.10.1): 64 bits, signed or unsigned. */
#ifndef LEXER_DIRECTIVES_EVALUATE_H
#define LEXER_DIRECTIVES_EVALUATE_H

#include "lexer/dialect.h"
#include "lexer/token.h"

typedef struct {
    uint64_t value;
    const char *fault;    /* NULL if there is a value */
    const Token *culprit; /* NULL if the fault is at the end */
} Evaluation;

/* The macros in `tokens` have been expanded, so any name that is left counts as 0. */
Evaluation evaluate(TokenSlice tokens, Dialect dialect);

#endif
