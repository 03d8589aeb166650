#include "analysis/normal/normal.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/normal/normalizer.h"
#include "analysis/normal/statements/update.h"
#include "ast/print.h"

enum { MAX_NEST_TOKENS = 2000 };

int nest_height(const Loop *loop)
{
    return loop->body->obstacle || !loop->body->range ? 0 : range_height(loop->body->range);
}

/* What shows without a walk. */
static void check_body(Normalizer *n, const Loop *loop)
{
    const Body *body = loop->body;
    if (body->obstacle) {
        give_up(n, "%s", body->obstacle);
        return;
    }
    if (loop->node->tokens.end - loop->node->tokens.begin > MAX_NEST_TOKENS)
        give_up(n, "it has more than %d tokens", MAX_NEST_TOKENS);
    if (body->static_local)
        give_up(n, "it declares a static variable");
    if (body->premises.count)
        give_up(n, "it may make a call whose order matters");
    if (body->assertions.count)
        give_up(n, "it calls a function that is known only by an assertion");
    FOR_EACH(const Access, access, body->accesses)
        if (!n->failed && !place_follows_indices(access->place))
            give_up(n,
                    access->is_untyped
                        ? "it hands '%s' to a library function"
                        : "the address of '%s' is not a polynomial in the loop indices",
                    print_excerpt(unit_of(n->analysis, access->callee), access->node));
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

static Normalizer read_nest(Analysis *analysis, const Loop *loop)
{
    Normalizer n = {.analysis = analysis,
                    .context = analysis->unit->context,
                    .arena = analysis->arena,
                    .body = loop->body,
                    .notes = &loop->body->notes};
    check_body(&n, loop);
    if (n.failed)
        return n;
    n.nest = ARENA_NEW(analysis->arena, NormalNest);
    n.nest->loop = loop;
    n.nest->keeps_bits = true;
    visit_loop(&n, loop);
    if (!n.nest->statements.count)
        give_up(&n, "it assigns only temporaries");
    return n;
}

const NormalNest *normalize_nest(Analysis *analysis, const Loop *loop)
{
    const Normalizer n = read_nest(analysis, loop);
    if (n.failed)
        return NULL;
    FOR_EACH(const NormalStatement, statement, n.nest->statements)
        n.nest->keeps_bits &= !reorders_rounding(n.nest, statement);
    return n.nest;
}

const char *why_no_normal_form(Analysis *analysis, const Loop *loop)
{
    return read_nest(analysis, loop).reason;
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

/* A tree to print: `body` inside those of the loops round `innermost`, itself included, whose
 * depths have a bit in `depths`. It is a block if it must declare indices. */
static const Node *normal_loops_round(Arena *arena, const NormalNest *nest, const Range *innermost,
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
