/* Shares the accesses of a loop's body out among its statements. */
#include "analysis/expression.h"
#include "analysis/regular/steps.h"
#include "analysis/scalars/usage.h"

enum { MAX_TOUCHES = 40 };

static bool name_one_thing(const Touch *a, const Touch *b)
{
    return a->temporary || b->temporary ? a->temporary == b->temporary
                                        : place_equal(a->access.place, b->access.place);
}

static int number_target(RegularNest *nest, const Touch *touch)
{
    if (!name_one_thing(touch, touch))
        return 0;
    size_t position = 0;
    while (position < nest->targets.count && !name_one_thing(&nest->targets.items[position], touch))
        position++;
    if (position == nest->targets.count)
        VEC_PUSH(nest->arena, nest->targets, *touch);
    return (int)position + 1;
}

bool touch_follows(const Touch *touch, const Range *range)
{
    if (touch->temporary)
        return touch->temporary->home && range_encloses(range, touch->temporary->home);
    if (!place_follows_indices(touch->access.place))
        return true;
    for (const Place *step = touch->access.place; step->outer; step = step->outer)
        if (!step->field && poly_mentions(step->index, range->index[FIRST]))
            return true;
    return false;
}

/* Is the node evaluated whenever the statement is? */
static bool is_unconditional(const Statement *statement, const Node *node)
{
    const bool may_be_left = statement->holds_loop || statement->first->kind == NODE_SWITCH;
    for (; !may_be_left && node->parent != statement->first->parent; node = node->parent) {
        const Node *parent = node->parent;
        const bool decides = parent->kind == NODE_IF || parent->kind == NODE_CONDITIONAL ||
                             parent->kind == NODE_SWITCH || is_binary(parent, TOKEN_AND) ||
                             is_binary(parent, TOKEN_OR);
        if ((decides && node != parent->kids[0]) || parent->kind == NODE_SIZEOF ||
            parent->kind == NODE_GENERIC || parent->kind == NODE_TYPE_OPERATOR)
            return false;
    }
    return !may_be_left;
}

void add_touch(RegularNest *nest, Statement *statement, Access access, const Temporary *temporary,
               const Node *node)
{
    Touch added = {.access = access, .temporary = temporary};
    added.target = number_target(nest, &added);
    Touch *touch = NULL;
    FOR_EACH(Touch, old, statement->touches)
        if (same_target(old, &added) && old->access.range == access.range &&
            old->access.assumptions == access.assumptions)
            touch = old;
    if (!touch) {
        VEC_PUSH(nest->arena, statement->touches, added);
        touch = &VEC_LAST(statement->touches);
    }
    if (touch->access.facts != access.facts)
        touch->access.facts = NULL;
    if (access.writes && !touch->writes)
        touch->is_certain = false;
    if (node && (access.writes || !touch->writes))
        touch->is_certain |= is_unconditional(statement, node);
    touch->reads |= !access.writes;
    touch->writes |= access.writes;
    touch->access.writes = touch->writes;
    touch->is_hidden |=
        !node || is_scratch(touch) ||
        (!temporary && !(access.place->type && type_same(node->type, access.place->type)));
    if (node && (!touch->nodes.count || VEC_LAST(touch->nodes) != node))
        VEC_PUSH(nest->arena, touch->nodes, node);
    if (statement->touches.count > MAX_TOUCHES)
        refuse_nest(nest, "a statement of it has more than %d different accesses", MAX_TOUCHES);
}

static Statement *statement_holding(const RegularNest *nest, const Node *node)
{
    FOR_EACH(Statement *const, statement, nest->statements)
        if (lies_within(node, statement_tokens(*statement)))
            return *statement;
    return NULL;
}

void find_memory_touches(RegularNest *nest)
{
    const Body *body = nest->loop->body;
    FOR_EACH(const Event, event, body->events) {
        if (event->kind != EVENT_ACCESS || nest->reason)
            continue;
        Access access = body->accesses.items[event->access];
        const Symbol *variable = access.place->base.object;
        const bool is_own = !event->where.callee && !access.is_untyped;
        if (variable && is_scalar_type(variable->type) &&
            count_writes(nest->analysis, variable, body->tokens)) {
            if (!is_own || !access.names_scalar)
                refuse_nest(nest, "'%s' is also reached by a pointer or a callee",
                            variable->name->text);
            continue;
        }
        if (variable && home_of_scratch(nest, variable))
            continue;
        Statement *statement = statement_holding(nest, event->origin);
        access.node = event->where.node;
        access.callee = event->where.callee;
        if (statement)
            add_touch(nest, statement, access, NULL, is_own ? access.node : NULL);
        else if (access.writes)
            refuse_nest(nest, "a header in it writes memory");
        else
            VEC_PUSH(nest->arena, nest->loose, access);
    }
}

static bool is_written_at(const Node *node)
{
    return modified_operand(consumer_of(node)) &&
           node_strip(modified_operand(consumer_of(node))) == node;
}

/* Floating-point extremes would treat NaNs and the signs of zeros differently in another order. */
static Reduction read_reduction(const RegularNest *nest, const Loop *loop, const Touch *touch)
{
    Reduction reduction = REDUCE_NONE;
    Map marks = {0};
    FOR_EACH(const Node *const, node, touch->nodes) {
        if (!is_written_at(*node))
            continue;
        const Reduction own =
            read_memory_update(nest->analysis, loop, (Mention){*node, NULL}, &marks);
        const bool is_free = type_is_integer((*node)->type) ||
                             (own <= REDUCE_PRODUCT && nest->analysis->options.may_reorder_floats);
        if (!own || !is_free || (reduction && own != reduction))
            return REDUCE_NONE;
        reduction = own;
    }
    FOR_EACH(const Node *const, node, touch->nodes)
        if (!map_get(&marks, *node))
            return REDUCE_NONE;
    return reduction;
}

/* Then no clause could name it. */
static bool is_also_a_macro(const RegularNest *nest, const Touch *touch)
{
    return touch->temporary &&
           is_ever_macro(nest->analysis->unit->input, touch->temporary->variable->name);
}

void mark_reductions(RegularNest *nest, Statement *statement)
{
    FOR_EACH(Touch, touch, statement->touches)
        if (touch->reads && touch->writes && !touch->is_hidden && !is_also_a_macro(nest, touch))
            touch->reduction = read_reduction(nest, outermost_range(statement)->loop, touch);
}
