#include "parser/resolve/macros.h"

#include "ast/fold.h"

/* Its parameters hide what the file declares under their names. */
static void resolve_body(Resolver *r, const Node *define)
{
    const Scope outer = enter_scope(r);
    FOR_EACH_ITEM(parameter, define->define.parameters) {
        if (parameter->kind != NODE_WORD)
            continue;
        parameter->symbol = new_symbol(r, SYMBOL_VARIABLE, parameter->name, type_unknown());
        parameter->symbol->storage = STORAGE_PARAMETER;
        VEC_PUSH(r->arena, parameter->symbol->declarations, parameter);
        scopes_bind(r->arena, &r->names, parameter->name, parameter->symbol);
    }
    FOR_EACH_ITEM(item, define->define.body)
        resolve_node(r, item);
    leave_scope(r, outer);
}

void resolve_define(Resolver *r, Node *define)
{
    resolve_body(r, define);
    if (define->op == TOKEN_LEFT_PAREN)
        return;
    const Node *body = define->define.body;
    const Node *value = body && node_is_expression(body) ? body : NULL;
    Symbol *symbol = name_table_get(&r->macros, define->name);
    if (!symbol) {
        symbol = new_symbol(r, SYMBOL_MACRO, define->name, value ? value->type : type_unknown());
        symbol->storage = STORAGE_STATIC;
        symbol->function = NULL;
        symbol->initializer = value;
        symbol->has_value = value && fold_integer(value, &symbol->value);
        name_table_set(r->arena, &r->macros, define->name, symbol);
    } else if (!node_equal(symbol->initializer, value)) {
        symbol->initializer = NULL;
        symbol->has_value = false;
        if (!value || !type_same(symbol->type, value->type))
            symbol->type = type_unknown();
    }
    VEC_PUSH(r->arena, symbol->declarations, define);
    define->symbol = symbol;
}
