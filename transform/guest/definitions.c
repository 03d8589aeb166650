#include "transform/guest/definitions.h"

#include "lexer/scanner.h"
#include "matcher/kernel_file.h"
#include "parser/written/written.h"

/* A declaration or definition at file scope. One that this build skips comes from the file as
 * written, where less is known of it. */
typedef struct {
    const Unit *unit;
    const Node *node;
} Item;

typedef VEC(Item) Items;

void find_type_definitions(Arena *arena, const Node *item, TypeDefinitions *found)
{
    if (item->kind == NODE_ENUMERATOR || (node_defines_type(item) && item->name))
        VEC_PUSH(arena, *found, item);
    FOR_EACH_CHILD(child, item)
        if (child->kind != NODE_BLOCK && child->kind != NODE_INITIALIZER_LIST)
            find_type_definitions(arena, child, found);
}

static uint8_t *facts_at(const Definitions *definitions, Position position)
{
    return &definitions->facts[position - definitions->kernel->input->source->base];
}

static const Node *specifiers_of(const Node *item)
{
    return item->kind == NODE_FUNCTION ? item->function.specifiers : item->declaration.specifiers;
}

static const Node *find_keyword(const Node *item, Keyword keyword)
{
    for (const Node *specifier = specifiers_of(item); specifier; specifier = specifier->next)
        if (specifier->kind == NODE_KEYWORD && specifier->keyword == keyword)
            return specifier;
    return NULL;
}

static bool is_compiled(const Definitions *definitions, Span span)
{
    for (Position at = span.begin; at < span.end; at++)
        if (*facts_at(definitions, at) & BYTE_IS_COMPILED)
            return true;
    return false;
}

static Items list_items(const Definitions *definitions)
{
    const Unit *kernel = definitions->kernel;
    const Source *source = kernel->input->source;
    FOR_EACH(const Token, token, kernel->input->tokens)
        if (source_contains(source, token->span.begin))
            *facts_at(definitions, token->span.begin) |= BYTE_IS_COMPILED;
    const Unit *const units[] = {kernel, parse_as_written(kernel->context, source)};
    Items items = {0};
    for (size_t i = 0; i < COUNT_OF(units) && units[i]; i++)
        FOR_EACH_ITEM(node, units[i]->root->unit.items)
            if ((node->kind == NODE_FUNCTION || node->kind == NODE_DECLARATION) &&
                is_own_text(units[i], node) &&
                (units[i] == kernel || !is_compiled(definitions, unit_span(units[i], node))))
                VEC_PUSH(kernel->context->arena, items, (Item){units[i], node});
    return items;
}

/* A skipped arm may hold a stand-in for what a header gives, such as omp_get_thread_num(). */
static bool stands_in(const Definitions *definitions, const Name *name)
{
    FOR_EACH(Symbol *const, symbol, definitions->kernel->symbols)
        if ((*symbol)->name == name && (*symbol)->storage == STORAGE_EXTERNAL)
            return true;
    return is_ever_macro(definitions->kernel->input, name);
}

static void add_own(Definitions *definitions, Item item, const Node *named)
{
    Arena *arena = item.unit->context->arena;
    if (!named || name_table_get(&definitions->is_own, named->name) ||
        (item.unit->is_as_written && stands_in(definitions, named->name)))
        return;
    name_table_set(arena, &definitions->is_own, named->name, definitions->facts);
    if (item.unit->input->tokens.items[named->tokens.begin].flags & TOKEN_FROM_MACRO)
        VEC_PUSH(arena, definitions->from_macros, named->name);
}

static bool defines(const Node *declaration, const Node *declarator)
{
    return find_keyword(declaration, KEYWORD_TYPEDEF) || declarator->init_declarator.initializer ||
           !(find_keyword(declaration, KEYWORD_EXTERN) ||
             declarator_function(declarator->init_declarator.declarator));
}

static void add_own_names(Definitions *definitions, Item item)
{
    TypeDefinitions types = {0};
    find_type_definitions(item.unit->context->arena, item.node, &types);
    FOR_EACH(const Node *const, type, types)
        add_own(definitions, item, *type);
    if (item.node->kind == NODE_FUNCTION) {
        add_own(definitions, item, declarator_name(item.node->function.declarator));
        return;
    }
    FOR_EACH_ITEM(declarator, item.node->declaration.declarators)
        if (defines(item.node, declarator))
            add_own(definitions, item, declarator_name(declarator->init_declarator.declarator));
}

/* In a skipped arm, a macro among the specifiers may well stand for `static`. */
static bool may_be_static(const Definitions *definitions, Item item)
{
    for (const Node *word = specifiers_of(item.node); word && item.unit->is_as_written;
         word = word->next)
        if (word->name && !name_is(word->name, KERNEL_HOLE) &&
            is_ever_macro(definitions->kernel->input, word->name))
            return true;
    return find_keyword(item.node, KEYWORD_STATIC);
}

static void make_static(Definitions *definitions, Item item)
{
    const Node *named =
        item.node->kind == NODE_FUNCTION ? item.node : item.node->declaration.declarators;
    const Symbol *symbol = named ? named->symbol : NULL;
    if (!symbol || !name_table_get(&definitions->is_own, symbol->name) || symbol->has_other_name ||
        find_keyword(item.node, KEYWORD_TYPEDEF) || may_be_static(definitions, item))
        return;
    const Node *keyword = find_keyword(item.node, KEYWORD_EXTERN);
    const Token *word = keyword ? &item.unit->input->tokens.items[keyword->tokens.begin] : NULL;
    Position start = 0;
    if (!unit_editable_start(item.unit, item.node->tokens.begin, &start) ||
        (word && (word->flags & TOKEN_FROM_MACRO))) {
        definitions->problem =
            format_string(item.unit->context->arena,
                          "a macro declares its '%s', which must be static", symbol->name->text);
        return;
    }
    *facts_at(definitions, start) |= BYTE_NEEDS_STATIC;
    if (word)
        *facts_at(definitions, word->span.begin) |= BYTE_IS_EXTERN;
}

static void find_header_members(const Definitions *definitions, const Node *node)
{
    const Unit *kernel = definitions->kernel;
    const Node *record = node->field ? node->field->owner->definition : NULL;
    if (record && !is_own_text(kernel, record) && is_own_text(kernel, node))
        *facts_at(definitions, kernel->input->tokens.items[node->tokens.end - 1].span.begin) |=
            BYTE_IS_HEADER_MEMBER;
    FOR_EACH_CHILD(child, node)
        find_header_members(definitions, child);
}

Definitions find_definitions(const Unit *kernel)
{
    const Source *source = kernel->input->source;
    Definitions definitions = {
        kernel, .facts = ARENA_ARRAY(kernel->context->arena, uint8_t, source->size + 1)};
    Scanner scanner = scanner_new(kernel->context, kernel->input->dialect);
    scan_source(&scanner, source, &definitions.tokens);
    const Items items = list_items(&definitions);
    FOR_EACH(const Item, item, items)
        add_own_names(&definitions, *item);
    FOR_EACH(const Item, item, items)
        make_static(&definitions, *item);
    find_header_members(&definitions, kernel->root);
    return definitions;
}
