/* Variables that each iteration advances by the same amount: `k += 2`, `*p++`.
 * To find the amount, the body is read once on trial, with a new atom for each such variable. What
 * the variable holds at the end, less that atom, is its step. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "support/checked.h"

enum { MAX_PROGRESSIONS = 16 };

/* The amount in `v += amount` or `v = v + amount`; the change itself for ++ and --; else NULL. */
static const Node *step_amount(const Write *write)
{
    const Node *change = write->node->kind == NODE_IDENTIFIER ? consumer_of(write->node) : NULL;
    if (!change || change->kind != NODE_ASSIGN)
        return change;
    if (change->op == TOKEN_PLUS_ASSIGN || change->op == TOKEN_MINUS_ASSIGN)
        return change->assign.value;
    const Node *sum = change->op == TOKEN_ASSIGN ? node_strip(change->assign.value) : NULL;
    const bool adds = sum && (is_binary(sum, TOKEN_PLUS) || is_binary(sum, TOKEN_MINUS));
    return adds && variable_of(sum->binary.left) == write->variable ? sum->binary.right : NULL;
}

static bool only_steps(Writes writes)
{
    for (size_t i = 0; i < writes.count; i++)
        if (!step_amount(&writes.items[i]))
            return false;
    return true;
}

static bool is_active_index(const Reader *reader, const Symbol *variable)
{
    for (const Range *range = reader->range; range; range = range->parent)
        if (range->loop && range->loop->header.index == variable && !range->is_called &&
            (range->parent || !reader->body->has_own_counter))
            return true;
    return false;
}

static bool is_unstable(const Reader *reader, const Symbol *variable)
{
    return symbols_have(&reader->known->unstable, variable);
}

void forget_writes(Reader *reader, const Loop *loop)
{
    const TokenRange tokens = repeated_tokens(loop);
    const Writes writes = writes_in(reader->file, tokens);
    for (size_t i = 0; i < writes.count; i++) {
        const Symbol *variable = home_symbol(reader, writes.items[i].variable);
        const Value *old = binding_of(reader, variable);
        const Place *place = old ? old->place : NULL;
        /* A pointer that only steps stays in its array. */
        const bool has_lost_index =
            place && (place->is_vague || (place_is_element(place) && !place->index));
        if (!place || !only_steps(writes_of(reader->file, writes.items[i].variable, tokens)))
            set_binding(reader, variable, NULL);
        else if (!has_lost_index)
            set_binding(reader, variable,
                        &(Value){.place = place_moved(reader->arena, place, NULL),
                                 .assumptions = old->assumptions});
    }
    FOR_EACH(const Symbol *const, variable, reader->known->unstable)
        if (!is_active_index(reader, *variable))
            set_binding(reader, *variable, NULL);
}

static bool reads_elements(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (reads_elements(child))
            return true;
    return node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE || node->kind == NODE_CALL;
}

/* A trial doubles the work, so sums of data and conditional counts are not tried. */
static bool is_worth_a_trial(const Loop *loop, Writes writes)
{
    for (size_t i = 0; i < writes.count; i++) {
        const Node *amount = step_amount(&writes.items[i]);
        if (!amount || reads_elements(amount))
            return false;
        for (const Node *node = amount; node != loop->node; node = node->parent)
            if (node->parent->kind == NODE_IF && node != node->parent->branch.condition)
                return false;
    }
    return true;
}

static Progressions find_candidates(Reader *reader, const Loop *loop, bool has_header)
{
    Progressions found = {0};
    const TokenRange tokens = repeated_tokens(loop);
    const Writes writes = writes_in(reader->file, tokens);
    for (size_t i = 0; i < writes.count && found.count < MAX_PROGRESSIONS; i++) {
        const Symbol *own = writes.items[i].variable, *variable = home_symbol(reader, own);
        const Type *type = variable->type;
        const bool is_wide =
            type->kind == TYPE_INTEGER && !type->is_enum && type->bits >= 32 && type->bits <= 64;
        if ((has_header && own == loop->header.index) || is_declared_in(own, tokens) ||
            !(is_wide || (type->kind == TYPE_POINTER && type_size(type->base) > 0)))
            continue;
        const Writes all = writes_of(reader->file, own, tokens);
        if (all.items[0].at != writes.items[i].at || !is_worth_a_trial(loop, all) ||
            is_unstable(reader, variable))
            continue;
        if (is_outermost_loop(reader, loop)) {
            const Value first = name_first_value(reader, writes.items[i].node);
            set_binding(reader, variable, &first);
        }
        const Value *first = binding_of(reader, variable);
        if (first && (first->poly ||
                      (first->place && place_is_element(first->place) && first->place->index)))
            VEC_PUSH(reader->arena, found, (Progression){variable, .first = *first});
    }
    return found;
}

static Value advanced(Reader *reader, const Progression *progression, const Poly *distance)
{
    const Type *type = progression->variable->type;
    Value value = progression->first;
    value.assumptions =
        assumptions_join(reader->arena, value.assumptions, progression->step.assumptions);
    if (value.place)
        value.place = place_moved(reader->arena, value.place, distance);
    else
        value.poly = poly_add(reader->arena, value.poly, distance);
    value.is_modular =
        value.poly && type->bits < 64 && (value.is_modular || progression->step.is_modular);
    return value;
}

static Value distance_between(Arena *arena, Value start, const Value *end)
{
    if (!end)
        return (Value){0};
    const bool is_same_array = start.place && end->place && end->place->outer == start.place->outer;
    return (Value){is_same_array ? poly_subtract(arena, end->place->index, start.place->index)
                                 : poly_subtract(arena, end->poly, start.poly),
                   .assumptions = end->assumptions, .is_modular = end->is_modular};
}

Progressions find_progressions(Reader *reader, const Loop *loop)
{
    const bool has_header = counts_by_header(reader, loop);
    const Node *condition = loop_condition(loop->node);
    if (loop->has_continue || loop->node->kind == NODE_DO || !condition ||
        (has_header && modifies_anything(condition)))
        return (Progressions){0};
    Progressions found = find_candidates(reader, loop, has_header);
    if (!found.count || reader->body->obstacle)
        return (Progressions){0};

    const Snapshot before = take_snapshot(reader);
    const int first_id = reader->known->atom_count;
    Value starts[MAX_PROGRESSIONS];
    reader->is_trial = true;
    forget_writes(reader, loop);
    for (size_t i = 0; i < found.count; i++) {
        const Progression *each = &found.items[i];
        const Value offset = varying_value(reader, type_pointer_sized(false), NULL, NULL, NULL);
        starts[i] = each->first.place ? advanced(reader, each, offset.poly) : offset;
        set_binding(reader, each->variable, &starts[i]);
    }
    read_iteration(reader, loop, new_range(reader, loop), !has_header);
    size_t kept = 0;
    for (size_t i = 0; i < found.count && !reader->body->obstacle; i++) {
        Progression each = found.items[i];
        each.step = distance_between(reader->arena, starts[i], binding_of(reader, each.variable));
        if (each.step.poly && !poly_varies_from(each.step.poly, first_id))
            found.items[kept++] = each;
    }
    found.count = kept;
    const Body tried = *reader->body;
    roll_back(reader, &before);
    if (kept) /* the steps rest on them */
        reader->body->premises.count = tried.premises.count;
    /* It is a better reason than that the loop could not be counted. */
    if (is_outermost_loop(reader, loop) && !has_header && tried.obstacle) {
        reader->body->obstacle = tried.obstacle;
        reader->body->obstacle_at = tried.obstacle_at;
    }
    return found;
}

/* How far a variable has come when the index has its present value. */
static const Poly *distance_so_far(Arena *arena, const Poly *step, const Range *range)
{
    const Poly *travelled =
        poly_subtract(arena, poly_atom(arena, range->index[FIRST]), range->start);
    int64_t stride = 0;
    const Poly *ratio =
        poly_equal(step, range->step) ? poly_constant(arena, 1)
        : range_fixed_step(arena, range, &stride)
            ? poly_divide_exactly(arena, poly_fold(arena, step, CONSTANT_NAMED), stride)
            : NULL;
    return ratio ? poly_multiply(arena, ratio, travelled)
                 : poly_multiply(arena, step, poly_atom(arena, range->trip));
}

void bind_progressions(Reader *reader, const Progressions *progressions, const Range *range)
{
    FOR_EACH(const Progression, each, *progressions) {
        const Value value =
            advanced(reader, each, distance_so_far(reader->arena, each->step.poly, range));
        set_binding(reader, each->variable, &value);
    }
}

void finish_progressions(Reader *reader, const Progressions *progressions, const Range *range)
{
    Arena *arena = reader->arena;
    int64_t step = 0, extent = 0;
    if (!progressions->count || !range->is_exact || !range_fixed_step(arena, range, &step))
        return;
    const Poly *span = poly_fold(arena, range_extent(arena, range), CONSTANT_NAMED);
    const Poly *trips = magnitude(step) == 1 ? poly_offset(arena, span, 1)
                        : poly_is_constant(span, &extent) && extent >= 0
                            ? poly_constant(arena, extent / magnitude(step) + 1)
                            : NULL;
    const Assumption *assumptions = range->assumptions;
    if (!assume(arena, trips, &assumptions))
        return;
    FOR_EACH(const Progression, each, *progressions) {
        Value value = advanced(reader, each, poly_multiply(arena, trips, each->step.poly));
        value.assumptions = assumptions_join(arena, value.assumptions, assumptions);
        set_binding(reader, each->variable, &value);
    }
}

/* The condition after `trips` iterations, as if nothing wrapped round. */
static const Test *try_condition(Reader *reader, const Loop *loop, const Progressions *progressions,
                                 const Poly *trips)
{
    const Snapshot before = take_snapshot(reader);
    FOR_EACH(const Progression, each, *progressions) {
        Value value = advanced(reader, each, poly_multiply(reader->arena, trips, each->step.poly));
        value.is_modular = false;
        set_binding(reader, each->variable, &value);
    }
    const Test *test = read_test(reader, loop_condition(loop->node), EXPECT_NOTHING);
    const bool is_understood = !reader->body->obstacle;
    roll_back(reader, &before);
    return is_understood ? test : NULL;
}

/* As far as something that moves by `step` can have come at the test that fails, or further. */
static const Poly *distance_at_exit(Arena *arena, const Poly *step, const Poly *high,
                                    int64_t stride)
{
    const Poly *ratio = poly_divide_exactly(arena, poly_fold(arena, step, CONSTANT_NAMED), stride);
    return poly_multiply(arena, ratio ? ratio : step, poly_offset(arena, high, ratio ? stride : 1));
}

/* What is compared must not wrap round, up to the test that fails. */
static bool assume_no_wrap(Reader *reader, Range *range, const Progressions *progressions,
                           const Test *test, const Atom *trips, const Poly *high, int64_t stride)
{
    Arena *arena = reader->arena;
    const Poly *zero = poly_constant(arena, 0);
    for (int at_exit = 0; at_exit <= 1; at_exit++) {
        for (int side = 0; side < 2 && test->unsigned_operands[0]; side++) {
            const Poly *operand = test->unsigned_operands[side];
            const Poly *step = poly_coefficient(arena, operand, trips);
            const Poly *reached =
                poly_add(arena, poly_substitute(arena, operand, trips, zero),
                         at_exit ? distance_at_exit(arena, step, high, stride) : zero);
            if (!assume(arena, reached, &range->assumptions))
                return false;
        }
        FOR_EACH(const Progression, each, *progressions) {
            Value value =
                advanced(reader, each,
                         at_exit ? distance_at_exit(arena, each->step.poly, high, stride) : zero);
            if (!value.is_modular ||
                !count_mentions(loop_condition(range->loop->node), each->variable))
                continue;
            value = settle(reader, value, each->variable->type);
            if (!value.poly)
                return false;
            range->assumptions = assumptions_join(arena, range->assumptions, value.assumptions);
        }
    }
    return true;
}

bool read_own_counter(Reader *reader, Range *range, const Progressions *progressions)
{
    Arena *arena = reader->arena;
    const Type *type = type_pointer_sized(false);
    const int first_id = reader->known->atom_count;
    const Poly *trips =
        progressions->count ? varying_value(reader, type, NULL, NULL, NULL).poly : NULL;
    const Test *test = trips ? try_condition(reader, range->loop, progressions, trips) : NULL;
    const bool is_inequality = test && test->kind == TEST_NOT && test->left->kind == TEST_ZERO;
    if (!test || (!is_inequality && test->kind != TEST_NOT_NEGATIVE))
        return false;
    test = is_inequality ? test->left : test;

    /* The loop goes on while room + slope*trips is not negative, or not zero. */
    const Atom *count = trips->terms[0].atoms[0];
    const Poly *room = poly_substitute(arena, test->poly, count, poly_constant(arena, 0));
    int64_t slope = 0;
    if (!poly_is_constant(
            poly_fold(arena, poly_coefficient(arena, test->poly, count), CONSTANT_NAMED), &slope) ||
        (is_inequality ? magnitude(slope) != 1 : slope >= 0) ||
        !is_steady(reader, room, first_id) ||
        (is_outermost_loop(reader, range->loop) && !poly_is_invariant(room)))
        return false;
    const Poly *high =
        is_inequality ? poly_offset(arena, poly_scale(arena, room, -slope), -1) : room;
    range->assumptions = test->assumptions;
    if ((is_inequality && !assume(arena, poly_offset(arena, high, 1), &range->assumptions)) ||
        !assume_no_wrap(reader, range, progressions, test, count, high, magnitude(slope)))
        return false;
    range->entry_assumptions = range->assumptions;
    range->start = range->low = poly_constant(arena, 0);
    range->high = high;
    range->step = poly_constant(arena, magnitude(slope));
    range->counts_up = true;
    make_indices(reader, range, "#", type);
    return true;
}
