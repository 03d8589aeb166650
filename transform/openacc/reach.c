#include "transform/openacc/reach.h"

#include "analysis/device/sections.h"
#include "analysis/expression.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/footprint.h"
#include "ast/fold.h"

typedef struct {
    const AccConstructs *constructs;
    const AccConstruct *compute;
    const Symbol *pointer;
    Reaches found;
} Finder;

bool always_runs_with(const Node *node, const Node *statement)
{
    for (; node != statement; node = node->parent) {
        const Node *outer = node->parent;
        const bool chooses = outer->kind == NODE_IF || outer->kind == NODE_SWITCH ||
                             outer->kind == NODE_CONDITIONAL || outer->kind == NODE_WHILE ||
                             is_binary(outer, TOKEN_AND) || is_binary(outer, TOKEN_OR);
        if (outer->kind == NODE_SIZEOF || (chooses && node != outer->kids[0]))
            return false;
    }
    return !holds_kind(statement, NODE_CONTINUE) && !holds_kind(statement, NODE_GOTO);
}

static bool is_set_in(const AccConstruct *compute, const Analysis *analysis, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (is_set_in(compute, analysis, child))
            return true;
    return node->kind == NODE_IDENTIFIER && variable_of(node) &&
           count_writes(analysis, node->symbol, compute->statement->tokens);
}

static bool is_known_before(const Finder *finder, const Poly *poly)
{
    if (poly)
        FOR_EACH_ATOM(atom, poly)
            if (!is_host_atom(finder->constructs, finder->compute, atom) ||
                is_set_in(finder->compute, finder->constructs->analysis, atom->node))
                return false;
    return true;
}

static bool add_reach(Finder *finder, Reach reach)
{
    FOR_EACH(const Check, check, reach.guard.checks)
        if (check->kind >= CHECK_APART || !is_known_before(finder, check->poly) ||
            !is_known_before(finder, check->other))
            return false;
    if (!is_known_before(finder, reach.first) || !is_known_before(finder, reach.last))
        return false;
    guard_simplify(&reach.guard);
    VEC_PUSH(finder->constructs->analysis->arena, finder->found, reach);
    return true;
}

static bool is_its_base(const Finder *finder, Base base)
{
    return base.kind == BASE_POINTER && variable_of(base.pointer->node) == finder->pointer;
}

static bool add_access(Finder *finder, const Loop *loop, const Access *access)
{
    Analysis *analysis = finder->constructs->analysis;
    const Place *place = access->place;
    Guard guard = guard_new(analysis->unit);
    Footprint elements = {0};
    if (!place->is_vague && place->outer && !place_prefix(place, 1)->field &&
        find_reached(&guard, access, place_prefix(place, 1), &elements) && elements.first &&
        guard_admit_footprint(&guard, elements) &&
        add_reach(finder, (Reach){guard, elements.first, elements.last, NULL}))
        return true;
    /* As if it led to the start of its object, which matters only to the allocator. */
    Holding holding = {place->base, finder->pointer, .targets = targets_of_access(analysis, access),
                       .is_start = true};
    find_extent(analysis, loop, &holding);
    if (holding.extent == EXTENT_ALLOCATED)
        return is_start_of_object(analysis, place->base) &&
               add_reach(finder, (Reach){.guard = guard_new(analysis->unit)});
    FOR_EACH(const Symbol *const, array, holding.candidates) {
        if (is_declared_in(*array, finder->compute->statement->tokens))
            return false;
        add_reach(finder, (Reach){guard_new(analysis->unit), .array = *array});
    }
    return holding.extent == EXTENT_NAMED;
}

static bool add_loop(Finder *finder, const Loop *loop)
{
    const Body *body = loop->body;
    if (!body || body->obstacle || body->premises.count ||
        (loop->node != finder->compute->statement &&
         !always_runs_with(loop->node, finder->compute->statement)))
        return false;
    FOR_EACH(const BaseUse, use, body->base_uses)
        if (use->is_leak && is_its_base(finder, use->base))
            return false;
    bool is_met = false;
    FOR_EACH(const Access, access, body->accesses) {
        if (access->place->base.kind == BASE_UNKNOWN ||
            (is_its_base(finder, access->place->base) && !add_access(finder, loop, access)))
            return false;
        is_met |= is_its_base(finder, access->place->base);
    }
    return is_met;
}

/* As `*p`, `p->x` and `p[2]` are. */
static bool add_fixed_element(Finder *finder, const Node *use)
{
    const Analysis *analysis = finder->constructs->analysis;
    const Node *user = consumer_of(use);
    int64_t index = 0;
    if (!use_follows(use) || (user->kind == NODE_INDEX && user->index.subscript->setting) ||
        (user->kind == NODE_INDEX && (user->index.subscript->kind != NODE_NUMBER ||
                                      !fold_integer(user->index.subscript, &index))) ||
        (index && !always_runs_with(use, finder->compute->statement)) ||
        (user->type->kind != TYPE_ARRAY && consumer_of(user)->kind == NODE_ADDRESS))
        return false;
    const Poly *element = poly_constant(analysis->arena, index);
    return add_reach(finder, (Reach){guard_new(analysis->unit), element, element, NULL});
}

static const Loop *outermost_loop(const Finder *finder, const Node *use)
{
    const Loop *outermost = NULL;
    for (const Node *node = use; node != finder->compute->statement->parent; node = node->parent) {
        const Loop *loop = analysis_loop(finder->constructs->analysis, node);
        if (loop && use->tokens.begin >= repeated_tokens(loop).begin)
            outermost = loop;
    }
    return outermost;
}

static bool has_flexible_end(const Type *type)
{
    const Field *last = type->kind == TYPE_RECORD && type->record->fields.count
                            ? VEC_LAST(type->record->fields)
                            : NULL;
    return last && last->type->kind == TYPE_ARRAY && last->type->length <= 1;
}

Reaches find_reaches(const AccConstructs *constructs, const AccConstruct *compute,
                     const Symbol *pointer)
{
    Finder finder = {constructs, compute, .pointer = pointer};
    const Type *element = pointer->type->base;
    if (count_writes(constructs->analysis, pointer, compute->statement->tokens) ||
        innermost_element(element)->kind == TYPE_POINTER || has_flexible_end(element))
        return (Reaches){0};
    const NodeVec uses = free_uses(constructs, compute->statement, pointer);
    const Loop *latest = NULL;
    FOR_EACH(const Node *const, use, uses) {
        const Loop *loop = outermost_loop(&finder, *use);
        if (add_fixed_element(&finder, *use) || (loop && loop == latest))
            continue;
        if (!loop || !add_loop(&finder, loop))
            return (Reaches){0};
        latest = loop;
    }
    return finder.found;
}
