#include "transform/proposal/typer.h"

#include "parser/resolve/resolver.h"

struct Typer {
    Unit unit; /* a copy that takes the new symbols, and in which nothing is an error */
    const Locator *locator;
    Resolver resolver;
};

Typer *typer_new(const Unit *unit, const Locator *locator)
{
    Typer *typer = ARENA_NEW(unit->context->arena, Typer);
    typer->unit = (Unit){.context = unit->context, .input = unit->input, .is_as_written = true};
    typer->locator = locator;
    typer->resolver = (Resolver){.unit = &typer->unit, .arena = unit->context->arena};
    return typer;
}

static void detach(Node *node)
{
    node->tokens = (TokenRange){0};
    node->symbol = NULL;
    node->type = type_unknown();
    FOR_EACH_CHILD(child, node)
        detach(child);
}

Node *detached_copy(Arena *arena, const Node *expression)
{
    Node *copy = node_clone(arena, expression);
    detach(copy);
    node_new(arena, NODE_EXPRESSION_STATEMENT, copy, NULL, NULL, NULL); /* to be its parent */
    return copy;
}

/* A macro, like an undeclared name, gets a symbol of the unknown type. */
static const Name *bind_names(Typer *typer, const Node *node, TokenIndex at)
{
    Resolver *resolver = &typer->resolver;
    const Name *undeclared = NULL;
    if (node->kind == NODE_IDENTIFIER || node->kind == NODE_TYPEDEF_NAME) {
        const bool is_macro = !node->symbol && is_ever_macro(typer->unit.input, node->name);
        Symbol *symbol = node->symbol || is_macro ? node->symbol
                                                  : visible_symbol(typer->locator, node->name, at);
        if (!symbol && !is_macro && !starts_with(node->name->text, "__"))
            undeclared = node->name;
        if (!symbol)
            symbol = new_symbol(resolver,
                                node->kind == NODE_IDENTIFIER ? SYMBOL_VARIABLE : SYMBOL_TYPEDEF,
                                node->name, type_unknown());
        scopes_bind(resolver->arena, &resolver->names, node->name, symbol);
    }
    FOR_EACH_CHILD(child, node) {
        const Name *found = bind_names(typer, child, at);
        undeclared = undeclared ? undeclared : found;
    }
    return undeclared;
}

const Name *type_detached(Typer *typer, Node *expression, TokenIndex at)
{
    const Scope outer = enter_scope(&typer->resolver);
    const Name *undeclared = bind_names(typer, expression, at);
    resolve_node(&typer->resolver, expression);
    leave_scope(&typer->resolver, outer);
    return undeclared;
}
