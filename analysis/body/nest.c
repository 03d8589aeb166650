/* Turns each loop of a nest into a Range, and carries values into it and out of it. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

Range *new_range(Reader *reader, const Loop *loop)
{
    Range *range = ARENA_NEW(reader->arena, Range), *around = reader->range;
    *range = (Range){.loop = loop,
                     .parent = around->depth >= 0 ? around : NULL,
                     .depth = around->depth + 1,
                     .is_certain = is_certain(reader),
                     .is_exact = !loop || !(loop->has_break ||
                                            (reader->frame && holds_kind(loop->node, NODE_RETURN))),
                     .is_called = reader->frame || !loop,
                     .work = 1};
    range->is_exact |= reader->known->exits && is_outermost_loop(reader, loop);
    VEC_PUSH(reader->arena, around->children, range);
    if (range->parent)
        reader->body->is_straight = false;
    return range;
}

void read_iteration(Reader *reader, const Loop *loop, Range *range, bool reads_condition)
{
    const Node *node = loop->node;
    Range *around = reader->range;
    const int doubt = !range->index[FIRST]; /* no guard can tell whether such a loop runs */
    const size_t division_count = reader->divisions.count;
    reader->range = range;
    reader->condition_count += doubt;
    Construct construct;
    enter_construct(reader, &construct, node, EVENT_LOOP);
    const bool tests_last =
        node->kind == NODE_DO || (reader->known->omissions && is_outermost_loop(reader, loop));
    if (reads_condition && !tests_last)
        value_of(reader, loop_condition(node));
    /* What follows a `continue` may not have run when the step does. */
    Construct statement;
    if (loop->has_continue)
        enter_construct(reader, &statement, loop_statement(loop), EVENT_BLOCK);
    read_statement(reader, loop_statement(loop));
    if (loop->has_continue) {
        leave_construct(reader);
        forget_assignments(reader, construct.first_assignment);
    }
    reader->facts = construct.facts;
    const size_t first_in_step = reader->assignments.count;
    for (size_t i = construct.first_assignment; i < first_in_step && !reads_condition; i++)
        if (reader->assignments.items[i].variable == home_symbol(reader, loop->header.index))
            obstruct(reader, node, "its index '%s' is changed inside it",
                     loop->header.index->name->text);
    value_of(reader, node->kind == NODE_FOR ? node->for_loop.step : NULL);
    value_of(reader, tests_last ? loop_condition(node) : NULL);
    /* A `break` only makes this iteration the last, so the others end as we have read. */
    close_event(reader, construct.event);
    reader->is_unreachable = construct.was_unreachable;
    reader->construct = construct.outer;
    reader->condition_count -= doubt;
    reader->divisions.count = division_count;
    reader->range = around;
}

static void check_outermost(Reader *reader, const Range *range)
{
    const Header *header = &range->loop->header;
    const Unit *unit = reader->analysis->unit;
    if (range->loop->has_break && !reader->known->exits)
        return; /* the walk will point at it */
    if (is_private(reader, header->index) && is_exposed(reader->analysis, header->index))
        obstruct(reader, header->index_use, "it takes the address of its index '%s'",
                 header->index->name->text);
    else if (!poly_is_invariant(range->start))
        obstruct(reader, header->start, "its start '%s' may change while it runs",
                 print_excerpt(unit, header->start));
    else if (!range->is_exact || !poly_is_invariant(range_extent(reader->arena, range)))
        obstruct(reader, header->bound, "its bound '%s' may change while it runs",
                 print_excerpt(unit, header->bound));
    else if (!range->index[FIRST])
        obstruct(reader, range->loop->node->for_loop.step,
                 "its index '%s' may step the wrong way, or wrap round", header->index->name->text);
    else if (has_effects(reader->body, header->start) || has_effects(reader->body, header->bound) ||
             has_effects(reader->body, header->step))
        obstruct(reader, range->loop->node, "a call in its header writes memory");
}

static void refuse_uncounted(Reader *reader, const Loop *loop)
{
    if (loop->has_break)
        return;
    if (loop->has_continue)
        obstruct(reader, NULL, "it holds a 'continue', and a header that OpenMP does not take");
    else if (loop->header.has_more_conditions)
        obstruct(reader, NULL, "its condition does more than compare '%s' with a bound",
                 loop->header.index->name->text);
    else if (loop->why_not_counted && loop->node->kind == NODE_FOR)
        obstruct(reader, NULL, "%s", loop->why_not_counted);
    else
        obstruct(reader, NULL, "its iterations cannot be counted before it starts");
}

/* The condition also runs with the index past its end, so it is read from outside the range. */
static void read_condition_outside(Reader *reader, const Loop *loop)
{
    const double work = reader->range->work;
    const bool computes = reader->body->computes;
    value_of(reader, loop_condition(loop->node));
    reader->range->work = work;
    reader->body->computes = computes;
}

/* The integers that the loop may assign, with the values that they have before it. */
static Bindings values_at_entry(Reader *reader, const Loop *loop)
{
    enum { MAX_KEPT = 16 };
    Bindings entry = {0};
    const Writes writes = writes_in(reader->file, repeated_tokens(loop));
    for (size_t i = 0; i < writes.count && entry.count < MAX_KEPT; i++) {
        const Symbol *variable = home_symbol(reader, writes.items[i].variable);
        const Value *value = binding_of(reader, variable);
        if (value && value->poly && writes.items[i].variable != loop->header.index)
            VEC_PUSH(reader->arena, entry, (Binding){variable, value});
    }
    return entry;
}

/* After `best = 0; for (k...) if (...) best = k;` it is one of the values that it was given. */
static void bound_values_at_exit(Reader *reader, const Bindings *entry, size_t first_assignment,
                                 int first_id)
{
    FOR_EACH(const Binding, binding, *entry) {
        const Type *type = binding->variable->type;
        Value value = *binding->value;
        for (size_t i = first_assignment; i < reader->assignments.count && value.poly; i++) {
            const Binding *assigned = &reader->assignments.items[i];
            if (assigned->variable != binding->variable)
                continue;
            const Value inside = assigned->value ? *assigned->value : (Value){0};
            value = either_value(reader, type, value, NULL,
                                 widen_value(reader, type, inside, first_id), NULL);
        }
        set_binding(reader, binding->variable, &value);
    }
}

/* The `do { ... } while (0)` of a macro. */
static bool read_single_pass(Reader *reader, const Loop *loop)
{
    const Node *node = loop->node, *condition = node_strip(loop_condition(node));
    if (node->kind != NODE_DO || condition->kind != NODE_NUMBER || !name_is(condition->name, "0") ||
        constant_layer(reader, loop_condition(node)))
        return false;
    Construct construct;
    enter_construct(reader, &construct, node, EVENT_BLOCK);
    read_statement(reader, loop_statement(loop));
    leave_construct(reader);
    return true;
}

static bool calls_writer(const Body *body, const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (calls_writer(body, child))
            return true;
    return map_get(&body->writing_calls, node) != NULL;
}

static void note_outermost(Reader *reader, const Range *range, const Progressions *progressions)
{
    reader->body->range = range;
    if (!reader->body->has_own_counter)
        check_outermost(reader, range);
    else if (!range->index[FIRST])
        refuse_uncounted(reader, range->loop);
    else if (calls_writer(reader->body, loop_condition(range->loop->node)))
        obstruct(reader, range->loop->node, "a call in its header writes memory");
    FOR_EACH(const Progression, each, *progressions)
        VEC_PUSH(reader->arena, reader->body->inductions,
                 (Induction){each->variable, each->step.poly, each->step.assumptions});
}

bool counts_by_header(const Reader *reader, const Loop *loop)
{
    const Symbol *index = loop->header.index;
    if (is_outermost_loop(reader, loop))
        return !reader->body->has_own_counter;
    /* Stores through a pointer to the iteration's own variable are not followed. */
    return index && !(is_private(reader, index) && is_exposed(reader->analysis, index));
}

void read_loop(Reader *reader, const Loop *loop)
{
    const Node *node = loop->node;
    const bool is_outermost = is_outermost_loop(reader, loop),
               has_header = counts_by_header(reader, loop);
    if (read_single_pass(reader, loop))
        return;
    if (node->kind == NODE_FOR && (has_header || !is_outermost))
        read_statement(reader, node->for_loop.init);
    const Symbol *index = has_header ? home_symbol(reader, loop->header.index) : NULL;
    const Value *set = index ? binding_of(reader, index) : NULL;
    const Value start = set ? settle(reader, *set, index->type) : (Value){0};
    const Bindings entry = values_at_entry(reader, loop);
    const Progressions progressions = find_progressions(reader, loop);
    const int first_id = reader->known->atom_count;
    const size_t first_assignment = reader->assignments.count;
    forget_writes(reader, loop);

    Range *range = new_range(reader, loop);
    if (current_notes(reader))
        map_set(reader->arena, &current_notes(reader)->range_of_loop, loop, range);
    const bool is_counted = has_header ? read_counter(reader, range, start, first_id)
                                       : read_own_counter(reader, range, &progressions);
    if (is_outermost)
        note_outermost(reader, range, &progressions);
    range->is_exact &= is_counted;
    if (has_header) {
        read_condition_outside(reader, loop);
        forget_assignments(reader, first_assignment);
    }

    const size_t mark = reader->replaced.count;
    if (is_counted)
        bind_progressions(reader, &progressions, range);
    if (is_counted && has_header)
        set_binding(reader, index, &(Value){.poly = poly_atom(reader->arena, range->index[FIRST])});
    read_iteration(reader, loop, range, !has_header);
    take_bindings(reader, mark);
    bound_values_at_exit(reader, &entry, first_assignment, first_id);
    finish_progressions(reader, &progressions, range);
    if (is_counted && !has_header) {
        if (range->is_exact)
            read_condition_outside(reader, loop);
        else
            optional_value_of(reader, loop_condition(node));
    }
}
