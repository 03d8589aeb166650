/* resolver.h - The state of resolve(), and the walk that its parts call back into. */
#ifndef PARSER_RESOLVE_RESOLVER_H
#define PARSER_RESOLVE_RESOLVER_H

#include "ast/unit.h"
#include "parser/scope.h"

/* Tags and ordinary identifiers have separate name spaces, but the same scopes. */
typedef struct {
    ScopeMark names, tags;
    bool is_file_scope;
} Scope;

typedef struct {
    const char *label; /* empty if it has none */
    int64_t limit;
} SavedPack;

typedef struct {
    Unit *unit;
    Arena *arena;

    Scopes names; /* to Symbols */
    Scopes tags;  /* to Types */
    Scope scope;
    NameTable linked;     /* the Symbols with linkage, in scope or not */
    NameTable macros;     /* to Symbols, in a file that is read as written */
    const Node *function; /* the innermost FUNCTION around us */

    /* The parameters of a definition stay in scope for its body. */
    const Node *defining_declarator;
    BindingVec parameter_names, parameter_tags;

    NameVec aliased; /* what aliases and asm labels refer to, which may be declared later */

    TokenIndex pragmas_read;
    int64_t pack;
    VEC(SavedPack) saved_packs;
} Resolver;

/* Resolves any node and all beneath it. NULL is allowed. */
void resolve_node(Resolver *r, Node *node);
void resolve_children(Resolver *r, Node *node);

/* Returns the outer scope, for leave_scope(). */
Scope enter_scope(Resolver *r);
void leave_scope(Resolver *r, Scope outer);

/* Adds a symbol to the unit, but to no scope. */
Symbol *new_symbol(Resolver *r, SymbolKind kind, const Name *name, const Type *type);

/* Does a missing header excuse what would otherwise be an error? */
bool is_lenient(const Resolver *r);

void resolve_error(Resolver *r, const Node *node, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
