/* reserved.h - Which words are keywords, in this dialect and at this point of the program. */
#ifndef PARSER_RESERVED_H
#define PARSER_RESERVED_H

#include "parser/state.h"

typedef struct {
    Keyword keyword;
    int token; /* of the grammar */
    bool is_soft;
} Reserved;

/* Also declares the types that the compiler predefines. */
void reserve_words(Parser *p);

/* NULL unless the token is a keyword. */
const Reserved *reserved_at(const Parser *p, TokenIndex index);
Keyword keyword_at(const Parser *p, TokenIndex index);

/* struct, union or enum */
bool is_tag_keyword_at(const Parser *p, TokenIndex index);

/* Is it a name and no keyword? */
bool is_identifier_at(const Parser *p, TokenIndex index);

/* Is it a typedef name, or a keyword that belongs among the specifiers of a declaration? */
bool is_specifier_at(const Parser *p, TokenIndex index);

#endif
