/* scope.h - Nested scopes: what each name means here and now.
 * A table holds the innermost meaning of every name, so a look-up takes constant time. A log holds
 * the meanings in order of arrival, so that leaving a scope can undo them. */
#ifndef PARSER_SCOPE_H
#define PARSER_SCOPE_H

#include "support/name.h"

/* A moment in the log. A scope is everything bound since its mark. */
typedef size_t ScopeMark;

typedef struct Binding Binding;
struct Binding {
    const Name *name;
    void *meaning;
    ScopeMark mark;
    Binding *hidden;
};

typedef VEC(Binding *) BindingVec;

/* A zeroed Scopes is empty. */
typedef struct {
    NameTable innermost;
    BindingVec log;
} Scopes;

ScopeMark scopes_mark(const Scopes *scopes);
void scopes_bind(Arena *arena, Scopes *scopes, const Name *name, void *meaning);
void scopes_leave(Arena *arena, Scopes *scopes, ScopeMark mark);

/* NULL if the name has no meaning. */
void *scopes_find(const Scopes *scopes, const Name *name);

/* The same, but only among what was bound since `mark`. */
void *scopes_find_since(const Scopes *scopes, const Name *name, ScopeMark mark);

/* Leaves a scope, and returns what it held, for scopes_resume(). */
BindingVec scopes_suspend(Arena *arena, Scopes *scopes, ScopeMark mark);
void scopes_resume(Arena *arena, Scopes *scopes, BindingVec bindings);

#endif
