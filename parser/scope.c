#include "parser/scope.h"

ScopeMark scopes_mark(const Scopes *scopes)
{
    return scopes->log.count;
}

void scopes_bind(Arena *arena, Scopes *scopes, const Name *name, void *meaning)
{
    Binding *binding = ARENA_NEW(arena, Binding);
    *binding =
        (Binding){name, meaning, scopes_mark(scopes), name_table_get(&scopes->innermost, name)};
    name_table_set(arena, &scopes->innermost, name, binding);
    VEC_PUSH(arena, scopes->log, binding);
}

void scopes_leave(Arena *arena, Scopes *scopes, ScopeMark mark)
{
    for (; scopes->log.count > mark; scopes->log.count--) {
        const Binding *binding = VEC_LAST(scopes->log);
        name_table_set(arena, &scopes->innermost, binding->name, binding->hidden);
    }
}

void *scopes_find(const Scopes *scopes, const Name *name)
{
    return scopes_find_since(scopes, name, 0);
}

void *scopes_find_since(const Scopes *scopes, const Name *name, ScopeMark mark)
{
    const Binding *binding = name_table_get(&scopes->innermost, name);
    return binding && binding->mark >= mark ? binding->meaning : NULL;
}

BindingVec scopes_suspend(Arena *arena, Scopes *scopes, ScopeMark mark)
{
    BindingVec bindings = {0};
    for (size_t i = mark; i < scopes->log.count; i++)
        VEC_PUSH(arena, bindings, scopes->log.items[i]);
    scopes_leave(arena, scopes, mark);
    return bindings;
}

void scopes_resume(Arena *arena, Scopes *scopes, BindingVec bindings)
{
    FOR_EACH(Binding *, binding, bindings)
        scopes_bind(arena, scopes, (*binding)->name, (*binding)->meaning);
}
