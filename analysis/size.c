#include "analysis/size.h"

#include "analysis/expression.h"

enum { MAX_DEFINITIONS = 64 };

/* The declarations that a size rests on, in the order in which they were found. */
typedef struct {
    const Unit *unit;
    const Node *definitions[MAX_DEFINITIONS];
    int count;
    bool may_vary;
} Search;

static void add_definition(Search *search, const Node *definition)
{
    for (int i = 0; i < search->count; i++)
        if (search->definitions[i] == definition)
            return;
    if (search->count == MAX_DEFINITIONS)
        search->may_vary = true;
    else if (definition)
        search->definitions[search->count++] = definition;
}

static void add_symbol(Search *search, const Symbol *symbol)
{
    FOR_EACH(const Node *const, declaration, symbol->declarations)
        add_definition(search, *declaration);
}

static void visit(Search *search, const Node *node)
{
    const NamedConstant *constant = search->unit->input->tokens.items[node->tokens.begin].constant;
    search->may_vary |= constant && constant->is_overridable;
    if ((node->kind == NODE_IDENTIFIER || node->kind == NODE_TYPEDEF_NAME) && node->symbol)
        add_symbol(search, node->symbol);
    if (node->kind == NODE_RECORD && node->type->record)
        add_definition(search, node->type->record->definition);
    FOR_EACH_CHILD(child, node)
        if (node->kind != NODE_INIT_DECLARATOR || child != node->init_declarator.initializer)
            visit(search, child);
}

static bool may_vary(Search *search)
{
    for (int i = 0; i < search->count && !search->may_vary; i++)
        visit(search, search->definitions[i]);
    return search->may_vary;
}

bool has_fixed_layout(const Unit *unit, const Record *record)
{
    Search search = {.unit = unit};
    add_definition(&search, record->definition);
    return !may_vary(&search);
}

int64_t fixed_size(const Unit *unit, const Symbol *variable)
{
    Search search = {.unit = unit};
    if (!is_scalar_type(variable->type))
        add_symbol(&search, variable);
    return may_vary(&search) ? UNKNOWN_SIZE : type_size(variable->type);
}
