/* Tells what a variable holds. One that the nest changes is an index, a temporary, a counter with a
 * closed form, an accumulator, or, if it is read before it is set, the target of a statement. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

const Symbol *variable_at(const Normalizer *n, const Node *lvalue)
{
    const Symbol *variable = variable_of(lvalue);
    if (variable) {
        const Symbol *own = n->notes->callee ? symbol_in(n->analysis, variable) : NULL;
        return own ? own : variable;
    }
    variable = place_scalar(map_get(&n->notes->place_of_node, node_strip(lvalue)));
    return variable && type_same(variable->type, lvalue->type) ? variable : NULL;
}

static bool is_callee_local(const Normalizer *n, const Symbol *variable)
{
    return n->notes->callee && variable->function == n->notes->callee->node;
}

/* By the loop `within`, or by one inside it. */
static bool writes_base_within(const Body *body, Base base, const Range *within)
{
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && base_equal(access->place->base, base) &&
            range_encloses(within, access->range))
            return true;
    return false;
}

bool is_changed_in_nest(const Normalizer *n, const Symbol *variable)
{
    return is_callee_local(n, variable) || count_writes(n->analysis, variable, n->body->tokens) ||
           (is_scalar_type(variable->type) &&
            writes_base_within(n->body, (Base){BASE_OBJECT, .object = variable}, n->body->range));
}

void set_temporary(Normalizer *n, const Symbol *variable, Node *value)
{
    /* What a callee leaves in other variables than its own may be wanted afterwards. */
    if (n->notes->callee &&
        (!is_callee_local(n, variable) || variable->storage > STORAGE_PARAMETER))
        give_up(n, "'%s' is changed as a side effect", variable->name->text);
    if (map_get(&n->nest->place_of_variable, variable))
        give_up(n, "'%s' carries a value from one iteration to the next", variable->name->text);
    if (n->failed)
        return;
    const Temporary temporary = {value, n->range, n->nest->statements.count, false};
    map_set(n->arena, &n->temporaries, variable,
            arena_copy(n->arena, &temporary, sizeof temporary));
}

bool reads_base(const Normalizer *n, const Node *node, Base base)
{
    const Place *place = normal_place(n->nest, node);
    if (place && base_equal(place->base, base))
        return true;
    FOR_EACH_CHILD(child, node)
        if (reads_base(n, child, base))
            return true;
    return false;
}

bool is_overwritten(const Normalizer *n, const Node *value, size_t first)
{
    for (size_t i = first; i < n->nest->statements.count; i++)
        if (reads_base(n, value, normal_place(n->nest, n->nest->statements.items[i].target)->base))
            return true;
    return false;
}

static bool changes_in(const Normalizer *n, const Node *value, const Range *range)
{
    const Place *place = normal_place(n->nest, value);
    if (place && (place_scalar(place) || writes_base_within(n->body, place->base, range)))
        return true;
    FOR_EACH_CHILD(child, value)
        if (changes_in(n, child, range))
            return true;
    return false;
}

/* A copy of an element is only as good as the element, until something is stored. Inside a loop
 * that began since, that includes the stores that we have yet to see. */
static bool is_still_right(const Normalizer *n, const Temporary *temporary)
{
    const Range *range = n->range, *entered = NULL;
    for (; range && range != temporary->range; range = range->parent)
        entered = range;
    return temporary->value && range == temporary->range &&
           !is_overwritten(n, temporary->value, temporary->statements_before) &&
           !(entered && changes_in(n, temporary->value, entered));
}

static bool is_index_here(const Normalizer *n, const Symbol *variable)
{
    for (const Range *range = n->range; range; range = range->parent)
        if (normal_index(n->nest, range) == variable)
            return true;
    return false;
}

Node *variable_value(Normalizer *n, const Node *lvalue, const Symbol *variable)
{
    if (!is_changed_in_nest(n, variable) || is_index_here(n, variable) ||
        map_get(&n->nest->place_of_variable, variable))
        return NULL;
    const Temporary *temporary = map_get(&n->temporaries, variable);
    if (temporary && !temporary->is_stale && is_still_right(n, temporary))
        return copy_tree(n, temporary->value);
    const ClosedForm *form = map_get(&n->notes->closed_form_of_node, lvalue);
    if (form) {
        n->nest->assumptions = assumptions_join(n->arena, n->nest->assumptions, form->assumptions);
        return converted(n, rebuild_poly(n, form->poly), variable->type);
    }
    if (temporary && temporary->is_stale && temporary->value && variable == n->assigned)
        return start_accumulator(n, variable, temporary);
    if (temporary || !variable->type->name || is_callee_local(n, variable))
        give_up(n, "what '%s' holds cannot be computed afresh where it is read",
                variable->name->text);
    if (!n->failed)
        map_set(n->arena, &n->nest->place_of_variable, variable,
                place_of_object(n->arena, variable, false));
    return NULL;
}
