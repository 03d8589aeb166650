/* binding.h - What a metavariable stands for. */
#ifndef MATCHER_SEARCH_BINDING_H
#define MATCHER_SEARCH_BINDING_H

#include "ast/unit.h"
#include "matcher/rules/rule.h"

/* Neighbours in a list, such as some arguments; mostly a single node. */
typedef struct {
    const Node *first, *end; /* the end is exclusive, and NULL after the last item */
} NodeRun;

typedef struct {
    const Name *variable;
    Span span;            /* empty for no arguments, and for a type that is not written out */
    NodeRun code;         /* empty if it has no node of its own, like a member's name or a type */
    const Name *spelling; /* of a name, a type or a string's contents; else NULL */
    TokenRange word;      /* the tokens of a name or type */
    bool is_shared;       /* otherwise nothing in the rule depends on it but the message and fix */
} Binding;

typedef VEC(Binding) Bindings;

bool is_metavariable(const Name *name);

/* NULL if the variable is not bound. */
const Binding *binding_for(const Bindings *bindings, const Name *variable);

/* NULL unless it is exactly one node. */
const Node *binding_node(const Binding *binding);

/* The code as it is written. */
const char *binding_text(Arena *arena, const Unit *unit, const Binding *binding);

#endif
