#include "transform/proposal/apart.h"

#include "analysis/expression.h"
#include "analysis/memory/alias.h"
#include "analysis/memory/footprint.h"
#include "transform/proposal/effects.h"

#include <string.h>

enum { MAX_PAIRS = 400 };

typedef VEC(const Access *) Accesses;

/* A table of pointers leads further than its own targets. */
static const Targets *targets_of(const World *world, const Operand *operand)
{
    const Type *type = operand->code->type, *element = type->base;
    const Symbol *variable = variable_of(operand->code);
    while (element && element->kind == TYPE_ARRAY)
        element = element->base;
    if (type->kind == TYPE_UNKNOWN || (element && element->kind == TYPE_POINTER))
        return NULL;
    if (variable && type->kind != TYPE_POINTER)
        return targets_of_variable(world, variable);
    if (!operand->is_compiled || (type->kind != TYPE_POINTER && !names_object(operand->code)))
        return NULL;
    return (type->kind == TYPE_POINTER ? targets_of_pointer : targets_of_lvalue)(world,
                                                                                 operand->code);
}

static bool is_own_array(const Symbol *variable)
{
    const Type *element = variable ? variable->type : NULL;
    while (element && element->kind == TYPE_ARRAY)
        element = element->base;
    return element && type_is_real(element) && !variable->has_other_name;
}

static bool are_plainly_apart(const World *world, const Operand *a, const Operand *b)
{
    const Symbol *first = variable_of(a->code), *second = variable_of(b->code);
    if (is_own_array(first) && is_own_array(second))
        return first != second;
    return !targets_may_meet(world, targets_of(world, a), targets_of(world, b));
}

/* Checks are made before all of the code, so the rest of it may do no more than `sum = 0;`. */
static const Loop *only_loop(const Analysis *analysis, Stretch code)
{
    const Loop *loop = analysis_loop(analysis, code.last);
    for (const Node *item = code.first; loop && item != code.last; item = item->next) {
        const Node *assignment =
            item->kind == NODE_EXPRESSION_STATEMENT ? item->expression_statement.expression : NULL;
        if (!assignment || !is_plain_assignment(assignment))
            return NULL;
        const Symbol *variable = variable_of(assignment->assign.target);
        if (!variable || assignment->assign.value->kind != NODE_NUMBER ||
            variable->type->kind != TYPE_FLOATING)
            return NULL;
    }
    return loop && !loop->body->obstacle && !loop->body->premises.count &&
                   !loop->body->has_own_counter
               ? loop
               : NULL;
}

/* None, if the loop has a pointer that might lead anywhere. */
static Accesses accesses_through(Arena *arena, const Body *body, const Operand *operand)
{
    const Place *place = map_get(&body->notes.place_of_node, node_strip(operand->code));
    const bool is_element = place && operand->code->type->kind != TYPE_POINTER;
    Accesses accesses = {0};
    FOR_EACH(const Access, access, body->accesses) {
        const Base base = access->place->base;
        if (base.kind == BASE_UNKNOWN)
            return (Accesses){0};
        if (is_element ? base_equal(base, place->base)
                       : strcmp(base_text(base), operand->text) == 0)
            VEC_PUSH(arena, accesses, access);
    }
    return accesses;
}

static bool guard_pair(Guard *guard, const Body *body, const Access *first, const Access *second)
{
    Footprint a = {0}, b = {0};
    if (!guard_assumptions(guard, body->range->assumptions) ||
        !find_footprint(guard, body, first, &a) || !find_footprint(guard, body, second, &b))
        return false;
    if (a.first_row || b.first_row)
        return guard_footprints(guard, CHECK_ROWS_APART, a.first_row ? a : b, a.first_row ? b : a);
    return guard_footprints(guard, CHECK_APART, a, b);
}

const char *keep_apart(const LooseMatch *match, const Operand *a, const Operand *b, Guard *guard)
{
    static const char unknown[] = "they may overlap, and their extents are not known";
    const Analysis *analysis = match->scene->analysis;
    if (strcmp(a->text, b->text) == 0)
        return "they are the same";
    if (are_plainly_apart(analysis->world, a, b))
        return NULL;
    const Loop *loop = only_loop(analysis, match->replaced.code);
    if (!loop)
        return unknown;
    const Accesses firsts = accesses_through(match->arena, loop->body, a),
                   seconds = accesses_through(match->arena, loop->body, b);
    if (!firsts.count || !seconds.count || firsts.count * seconds.count > MAX_PAIRS)
        return unknown;
    FOR_EACH(const Access *const, first, firsts)
        FOR_EACH(const Access *const, second, seconds) {
            if (base_equal((*first)->place->base, (*second)->place->base))
                return "they are parts of one array";
            if (!never_alias(analysis, *first, *second) &&
                !guard_pair(guard, loop->body, *first, *second))
                return unknown;
        }
    return NULL;
}
