/* clause.h - Reads the tokens of one line of assertions, and the operands in it.
 * An operand is a path from a name to an object: `n`, `*count`, `size[0]` or `grid->u`. */
#ifndef ANALYSIS_ASSERTIONS_CLAUSE_H
#define ANALYSIS_ASSERTIONS_CLAUSE_H

#include "analysis/assertions/assertion.h"
#include "parser/scope.h"

typedef struct {
    Arena *arena;
    const Unit *unit;
    const Scopes *scopes; /* the Symbols in sight; NULL to take any name on trust */
    Span span;            /* of the line */
    TokenSlice rest;
    Assertion *assertion; /* the one being read */
    int depth;            /* of brackets */
} Clause;

typedef struct {
    const char *text;
    const Type *type; /* unknown for a macro */
    bool is_constant; /* a macro or an enumerator */
} Operand;

/* Reading goes on after an error, but then finds no more tokens. */
void clause_error(Clause *clause, const char *format, ...) PRINTF_LIKE(2, 3);
void clause_expected(Clause *clause, const char *what);

/* Takes the next token if it is of this kind. */
bool clause_accept(Clause *clause, TokenKind kind);
void clause_expect(Clause *clause, TokenKind kind);

/* The same for an opening bracket, which may not lie too deep, and for its closing one. */
bool clause_open(Clause *clause, TokenKind kind);
void clause_close(Clause *clause, TokenKind kind);

int64_t clause_integer(Clause *clause);
Operand clause_operand(Clause *clause);

/* Replaces in the rest each macro that stands for variables, as after `#define NX grid->nx`. A
 * macro for a number keeps its name, as it does in proofs. */
void clause_expand_aliases(Clause *clause);

#endif
