/* specifiers.h - The meaning of `static const unsigned long`, and of any list of specifiers. */
#ifndef PARSER_RESOLVE_SPECIFIERS_H
#define PARSER_RESOLVE_SPECIFIERS_H

#include "parser/resolve/traits.h"

typedef struct {
    const Type *type;
    Keyword storage; /* typedef, extern, static, auto or register; or KEYWORD_NONE */
    bool is_thread_local, is_constexpr;
    bool is_inferred; /* the initializer gives the type; `type` has only the qualifiers */
    Traits traits;
} Specifiers;

Specifiers resolve_specifiers(Resolver *r, Node *list);

/* The Qualifier that a keyword stands for, or 0. */
unsigned qualifier_of(Keyword keyword);

#endif
