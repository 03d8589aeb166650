/* literal.h - The types and values of numbers, characters and strings, from their spellings. */
#ifndef AST_LITERAL_H
#define AST_LITERAL_H

#include "ast/node.h"

typedef struct {
    const Type *type; /* NULL if it is no number of C */
    bool has_value;
    uint64_t integer;
    long double real;
} Literal;

Literal literal_number(const char *spelling);
Literal literal_character(const char *spelling);

/* The array type of a STRING. */
const Type *literal_string_type(Arena *arena, const Node *string);

#endif
