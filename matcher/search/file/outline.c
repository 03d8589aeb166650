#include "matcher/search/file/outline.h"

#include "support/algorithms/sorted.h"

bool is_statement(const Node *node)
{
    switch (node->kind) {
    case NODE_DECLARATION:
    case NODE_FIELDS:
    case NODE_FUNCTION:
    case NODE_STATIC_ASSERT:
    case NODE_MACRO_LOOP:
    case NODE_DEFINE:
    case NODE_INCLUDE:
        return true;
    case NODE_UNPARSED:
    case NODE_ELLIPSIS:
    case NODE_ATTRIBUTES:
        return node->parent &&
               (node->parent->kind == NODE_BLOCK || node->parent->kind == NODE_UNIT);
    default:
        return node->kind >= NODE_BLOCK && node->kind <= NODE_ASM;
    }
}

bool is_declarator_part(const Node *node)
{
    return node->kind == NODE_INIT_DECLARATOR || node->kind == NODE_FIELD;
}

/* FIELDS has its children where a DECLARATION has them. */
static const Node *declarators_of(const Node *node)
{
    const bool declares = node->kind == NODE_DECLARATION || node->kind == NODE_FIELDS;
    return declares ? node->declaration.declarators : NULL;
}

const Node *first_part(const Node *statements)
{
    if (statements && statements->kind == NODE_PREFIXED)
        return statements->prefixed.prefix;
    return statements && declarators_of(statements) ? declarators_of(statements) : statements;
}

const Node *next_part(const Node *part)
{
    if (is_declarator_part(part) && !part->next)
        part = part->parent;
    if (part->parent && part->parent->kind == NODE_PREFIXED &&
        part == part->parent->prefixed.prefix)
        return first_part(part->parent->prefixed.statement);
    return first_part(part->next);
}

TokenRange part_tokens(const Node *part)
{
    if (!is_declarator_part(part))
        return part->tokens;
    const Node *whole = part->parent;
    return (TokenRange){(part == declarators_of(whole) ? whole : part)->tokens.begin,
                        (part->next ? part : whole)->tokens.end};
}

/* Building */

static void add_nested(Arena *arena, Outline *outline, const Node *node, PartIndex parent);

static void add_list(Arena *arena, Outline *outline, const Node *statements, PartIndex parent)
{
    const PartIndex first = (PartIndex)outline->parts.count;
    for (const Node *node = first_part(statements); node; node = next_part(node)) {
        if (node->tokens.begin == node->tokens.end && node->kind != NODE_UNIT)
            continue; /* the body that `#define FOREVER for (;;)` lacks has no place in the order */
        const PartIndex index = (PartIndex)outline->parts.count;
        VEC_PUSH(arena, outline->parts, (Part){node, part_tokens(node), .parent = parent});
        if (is_declarator_part(node) && node == declarators_of(node->parent))
            FOR_EACH_ITEM(specifier, node->parent->declaration.specifiers)
                add_nested(arena, outline, specifier, index);
        add_nested(arena, outline, node, index);
        outline->parts.items[index].after = (PartIndex)outline->parts.count;
    }
    Part *parts = outline->parts.items;
    const PartIndex end = (PartIndex)outline->parts.count;
    for (PartIndex at = first, clause_end = first; at < end; at = parts[at].after) {
        if (at == clause_end)
            do
                clause_end = parts[clause_end].after;
            while (clause_end < end && parts[clause_end].node->kind != NODE_CASE);
        parts[at].clause_end = clause_end;
        parts[at].list_end = end;
    }
}

/* The first statement of a `for` belongs to its header, and is no part. */
static void add_nested(Arena *arena, Outline *outline, const Node *node, PartIndex parent)
{
    for (int slot = 0; slot < MAX_KIDS; slot++) {
        const Node *kids = node->kids[slot];
        if (!kids)
            continue;
        const bool is_header = node->kind == NODE_FOR && kids == node->for_loop.init;
        const bool is_list = node->kind == NODE_RECORD_BODY ||
                             (is_statement(kids) && !is_header && node->kind != NODE_CALL);
        if (is_list)
            add_list(arena, outline, kids, parent);
        else
            for (const Node *kid = kids; kid; kid = kid->next)
                add_nested(arena, outline, kid, parent);
    }
}

static void add_occurrences(Arena *arena, Outline *outline)
{
    const TokenVec *tokens = &outline->unit->input->tokens;
    for (TokenIndex at = 0; at < tokens->count; at++) {
        if (tokens->items[at].kind != TOKEN_NAME)
            continue;
        Occurrences *found = map_get(&outline->occurrences, tokens->items[at].text);
        if (!found) {
            found = ARENA_NEW(arena, Occurrences);
            map_set(arena, &outline->occurrences, tokens->items[at].text, found);
        }
        VEC_PUSH(arena, *found, at);
    }
}

Outline outline_new(Arena *arena, const Unit *unit)
{
    Outline outline = {.unit = unit};
    add_list(arena, &outline, unit->root, 0);
    add_occurrences(arena, &outline);
    return outline;
}

/* Asking */

PartIndex outline_part_from(const Outline *outline, TokenIndex token)
{
    const size_t index = COUNT_BELOW(outline->parts, Part, tokens.begin, token);
    return index ? (PartIndex)index : 1;
}

PartIndex outline_part_at(const Outline *outline, TokenIndex token)
{
    return outline_part_from(outline, token + 1) - 1;
}

const Occurrences *outline_occurrences(const Outline *outline, const Name *name)
{
    static const Occurrences none;
    const Occurrences *found = map_get(&outline->occurrences, name);
    return found ? found : &none;
}

bool occurs_in(const Occurrences *occurrences, TokenRange tokens)
{
    if (!occurrences)
        return true;
    const size_t next = COUNT_KEYS_BELOW(*occurrences, tokens.begin);
    return next < occurrences->count && occurrences->items[next] < tokens.end;
}

PartIndex outline_leap(const Outline *outline, const Occurrences *occurrences, PartIndex from)
{
    const Part *parts = outline->parts.items;
    while (occurrences && from < outline->parts.count) {
        const size_t next = COUNT_KEYS_BELOW(*occurrences, parts[from].tokens.begin);
        if (next == occurrences->count)
            return (PartIndex)outline->parts.count;
        const TokenIndex token = occurrences->items[next];
        if (token < parts[from].tokens.end)
            break;
        PartIndex outermost = outline_part_at(outline, token);
        while (parts[outermost].parent >= from)
            outermost = parts[outermost].parent;
        from = token < parts[outermost].tokens.end ? outermost : parts[outermost].after;
    }
    return from;
}

Span outline_span(const Outline *outline, TokenRange tokens)
{
    const Token *all = outline->unit->input->tokens.items;
    const Position begin = all[tokens.begin].span.begin;
    return (Span){begin, tokens.begin < tokens.end ? all[tokens.end - 1].span.end : begin};
}
