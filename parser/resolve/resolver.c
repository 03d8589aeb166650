#include "parser/resolve/resolver.h"
#include "parser/openacc/reader.h"

#include "ast/fold.h"
#include "parser/parse.h"
#include "parser/resolve/builtins.h"
#include "parser/resolve/declarations.h"
#include "parser/resolve/expressions.h"
#include "parser/resolve/macros.h"
#include "parser/resolve/pragmas.h"

Scope enter_scope(Resolver *r)
{
    const Scope outer = r->scope;
    r->scope = (Scope){scopes_mark(&r->names), scopes_mark(&r->tags), false};
    return outer;
}

void leave_scope(Resolver *r, Scope outer)
{
    scopes_leave(r->arena, &r->names, r->scope.names);
    scopes_leave(r->arena, &r->tags, r->scope.tags);
    r->scope = outer;
}

Symbol *new_symbol(Resolver *r, SymbolKind kind, const Name *name, const Type *type)
{
    Symbol *symbol = ARENA_NEW(r->arena, Symbol);
    *symbol = (Symbol){.kind = kind,
                       .id = (uint32_t)r->unit->symbols.count,
                       .name = name,
                       .type = type,
                       .function = r->function};
    VEC_PUSH(r->arena, r->unit->symbols, symbol);
    return symbol;
}

bool is_lenient(const Resolver *r)
{
    return r->unit->input->has_missing_header || r->unit->is_as_written;
}

void resolve_error(Resolver *r, const Node *node, const char *format, ...)
{
    Diagnostics *diags = &r->unit->context->diags;
    if (diags->failed || r->unit->is_as_written)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(r->arena, format, arguments);
    va_end(arguments);
    diag_error(diags, unit_span(r->unit, node), "%s", message);
}

/* Only a warning, since the program may be built for a machine with other sizes. */
static void check_assertion(Resolver *r, const Node *assertion)
{
    int64_t value;
    if (!r->unit->is_as_written && fold_integer(assertion->assertion.condition, &value) &&
        value == 0)
        diag_warning(&r->unit->context->diags, unit_span(r->unit, assertion),
                     "this static assertion fails with the sizes and macros that c2omp sees");
}

static void resolve_in_own_scope(Resolver *r, Node *node)
{
    const Scope outer = enter_scope(r);
    resolve_children(r, node);
    leave_scope(r, outer);
}

void resolve_children(Resolver *r, Node *node)
{
    FOR_EACH_CHILD(child, node)
        resolve_node(r, child);
}

void resolve_node(Resolver *r, Node *node)
{
    if (!node)
        return;
    switch (node->kind) {
    case NODE_DECLARATION:
        resolve_declaration(r, node);
        break;
    case NODE_FUNCTION:
        resolve_function(r, node);
        break;
    case NODE_TYPE_NAME:
        resolve_type_name(r, node);
        break;
    case NODE_DEFINE:
        resolve_define(r, node);
        break;
    case NODE_BLOCK:
    case NODE_MACRO_LOOP:
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        resolve_in_own_scope(r, node);
        break;
    case NODE_PRAGMA:
        if (r->unit->reads_openacc)
            read_acc_directive(r, node);
        node->type = type_unknown();
        break;
    case NODE_STATIC_ASSERT:
        resolve_children(r, node);
        check_assertion(r, node);
        break;
    default:
        resolve_children(r, node);
        node->type = type_of_expression(r, node);
    }
}

bool resolve(Unit *unit)
{
    Resolver resolver = {.unit = unit, .arena = unit->context->arena}, *r = &resolver;
    declare_predefined(r);
    enter_scope(r);
    r->scope.is_file_scope = true;
    resolve_children(r, unit->root);

    read_pragmas(r, unit->root->tokens.end);
    if (unit->reads_openacc)
        refuse_unread_directives(unit);
    FOR_EACH(const Name *, name, r->aliased) {
        Symbol *target = name_table_get(&r->linked, *name);
        if (target)
            target->has_other_name = true;
    }
    return !unit->context->diags.failed;
}
