#include "analysis/normal/normal.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/normal/normalizer.h"
#include "analysis/normal/update.h"

enum { MAX_NEST_TOKENS = 2000 };

static int range_height(const Range *range)
{
    int height = 0;
    FOR_EACH(const Range *const, inner, range->children) {
        const int below = range_height(*inner);
        height = below > height ? below : height;
    }
    return height + 1;
}

int nest_height(const Loop *loop)
{
    return loop->body->obstacle || !loop->body->range ? 0 : range_height(loop->body->range);
}

/* The normal form has only counted loops, and subscripts that follow their indices. */
static bool is_regular(const Body *body)
{
    FOR_EACH(const Access, access, body->accesses)
        if (!place_follows_indices(access->place))
            return false;
    return !body->static_local && !body->premises.count && !body->assertions.count;
}

static bool reorders_rounding(const NormalNest *nest, const NormalStatement *statement)
{
    if (type_is_integer(statement->target->type))
        return false;
    for (const NormalStatement *other = nest->statements.items; other < statement; other++)
        if (share_a_reduction(nest, other, statement))
            return true;
    return can_be_reordered(nest, statement);
}

const NormalNest *normalize_nest(Analysis *analysis, const Loop *loop)
{
    if (!nest_height(loop) || !is_regular(loop->body) ||
        loop->node->tokens.end - loop->node->tokens.begin > MAX_NEST_TOKENS)
        return NULL;
    NormalNest *nest = ARENA_NEW(analysis->arena, NormalNest);
    nest->loop = loop;
    nest->keeps_bits = true;
    Normalizer n = {.analysis = analysis,
                    .context = analysis->unit->context,
                    .arena = analysis->arena,
                    .body = loop->body,
                    .nest = nest,
                    .notes = &loop->body->notes};
    visit_loop(&n, loop);
    if (n.failed || !nest->statements.count)
        return NULL;
    FOR_EACH(const NormalStatement, statement, nest->statements)
        nest->keeps_bits &= !reorders_rounding(nest, statement);
    return nest;
}

const Symbol *normal_index(const NormalNest *nest, const Range *range)
{
    for (size_t i = 0; i < nest->ranges.count; i++)
        if (nest->ranges.items[i] == range)
            return nest->indices.items[i];
    return NULL;
}

const Place *normal_place(const NormalNest *nest, const Node *node)
{
    const Symbol *variable = variable_of(node);
    return variable ? map_get(&nest->place_of_variable, variable)
                    : map_get(&nest->place_of_node, node_strip(node));
}

bool is_nest_invariant(const NormalNest *nest, const Node *node)
{
    const Place *place = normal_place(nest, node);
    if (place && !place_is_invariant(place))
        return false;
    if (place)
        FOR_EACH(const NormalStatement, statement, nest->statements)
            if (is_same_lvalue(nest, statement->target, node))
                return false;
    FOR_EACH(const Symbol *const, index, nest->indices)
        if (node->kind == NODE_IDENTIFIER && node->symbol == *index)
            return false;
    FOR_EACH_CHILD(child, node)
        if (!is_nest_invariant(nest, child))
            return false;
    return true;
}

const Node *normal_loops_round(Arena *arena, const NormalNest *nest, const Range *innermost,
                               unsigned depths, Node *body)
{
    Node *declarations = NULL, *last = NULL;
    for (size_t i = nest->ranges.count; i-- > 0;) {
        const Range *range = nest->ranges.items[i];
        if (!range_encloses(range, innermost) || !(depths >> range->depth & 1))
            continue;
        Node *header = node_clone(arena, nest->headers.items[i]);
        header->for_loop.body = body;
        body = body->parent = header;
        Node *declaration = node_clone(arena, nest->declarations.items[i]);
        if (declaration) {
            declaration->next = declarations;
            declarations = declaration;
            last = last ? last : declaration;
        }
    }
    if (!last)
        return body;
    last->next = body;
    return node_new(arena, NODE_BLOCK, declarations, NULL, NULL, NULL);
}

const Node *normal_statement_tree(Arena *arena, const NormalNest *nest,
                                  const NormalStatement *statement)
{
    return normal_loops_round(arena, nest, statement->range, ~0U,
                              build_assignment(arena, node_clone(arena, statement->target),
                                               statement->op, node_clone(arena, statement->value)));
}
