/* dialect.h - Which C is being read. */
#ifndef LEXER_DIALECT_H
#define LEXER_DIALECT_H

#include <stdbool.h>

typedef enum { STANDARD_C89, STANDARD_C99, STANDARD_C11, STANDARD_C17, STANDARD_C23 } Standard;

typedef struct {
    Standard standard;
    bool is_gnu;
} Dialect;

/* Reads the value of -std=. */
bool dialect_from_name(const char *name, Dialect *dialect);

#endif
