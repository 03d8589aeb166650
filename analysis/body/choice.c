/* Reads `if` and `?:`. An arm that cannot run in parallel is left out if a check before the loop
 * can tell that it will not run at all. */
#include "analysis/body/reader.h"

#include "analysis/calls/call.h"
#include "analysis/expression.h"

typedef struct {
    Value value;
    Bindings bindings;
    const Assumption *facts;
    bool is_unreachable;
} Arm;

Value optional_value_of(Reader *reader, const Node *node)
{
    const size_t first_assignment = reader->assignments.count;
    const Assumption *facts = reader->facts;
    const uint32_t event = open_event(reader, EVENT_CHOICE, NULL);
    const bool was_unreachable = reader->is_unreachable;
    reader->body->is_straight = false;
    reader->condition_count++;
    const Value value = value_of(reader, node);
    reader->condition_count--;
    reader->is_unreachable = was_unreachable;
    reader->facts = facts;
    close_event(reader, event);
    forget_assignments(reader, first_assignment);
    return value;
}

static Value read_part(Reader *reader, const Node *node, const Type *type)
{
    if (!type || !node) {
        read_statement(reader, node);
        return (Value){0};
    }
    return convert(reader, value_of(reader, node), node->type, type);
}

static Arm read_arm(Reader *reader, const Node *node, const Type *type, const Assumption *facts)
{
    const size_t mark = reader->replaced.count;
    const Assumption *outer_facts = reader->facts;
    const bool was_unreachable = reader->is_unreachable;
    reader->facts = facts;
    reader->condition_count++;
    Arm arm = {.value = read_part(reader, node, type)};
    reader->condition_count--;
    arm.bindings = take_bindings(reader, mark);
    arm.facts = reader->facts;
    arm.is_unreachable = reader->is_unreachable;
    reader->facts = outer_facts;
    reader->is_unreachable = was_unreachable;
    return arm;
}

/* Whether or not it runs, OpenMP minds a way into or out of the loop, and a copy a static variable.
 */
static bool can_be_left_out(const Reader *reader, const Node *node)
{
    if (!node)
        return true;
    if (node->kind == NODE_LABEL || node->kind == NODE_CASE || node->kind == NODE_PRAGMA)
        return false;
    if (!reader->frame) {
        const Node *target = node->kind == NODE_BREAK ? jump_target(node) : NULL;
        if (node->kind == NODE_RETURN || node->kind == NODE_GOTO || node->kind == NODE_ASM ||
            (target && target->tokens.begin <= reader->loop->node->tokens.begin) ||
            (node->kind == NODE_INIT_DECLARATOR && node->symbol &&
             node->symbol->storage != STORAGE_AUTOMATIC))
            return false;
    }
    FOR_EACH_CHILD(child, node)
        if (!can_be_left_out(reader, child))
            return false;
    return true;
}

static Value value_in(const Reader *reader, const Arm *arm, const Symbol *variable)
{
    const Value *value = binding_of(reader, variable);
    FOR_EACH(const Binding, binding, arm->bindings)
        if (binding->variable == variable)
            value = binding->value;
    return value ? *value : (Value){0};
}

static void join_arms(Reader *reader, const Arm *then, const Arm *otherwise)
{
    enum { MAX_JOINED = 64 };
    if (then->is_unreachable || otherwise->is_unreachable) {
        const Arm *survivor = then->is_unreachable ? otherwise : then;
        FOR_EACH(const Binding, binding, survivor->bindings)
            set_binding(reader, binding->variable, binding->value);
        reader->facts = survivor->facts;
        reader->is_unreachable = survivor->is_unreachable;
        return;
    }
    const bool is_small = then->bindings.count + otherwise->bindings.count <= MAX_JOINED;
    Bindings joined = {0};
    for (const Arm *arm = then; arm; arm = arm == then ? otherwise : NULL)
        FOR_EACH(const Binding, binding, arm->bindings) {
            const Symbol *variable = binding->variable;
            Value *value = ARENA_NEW(reader->arena, Value);
            if (is_small)
                *value = either_value(reader, variable->type, value_in(reader, then, variable),
                                      then->facts, value_in(reader, otherwise, variable),
                                      otherwise->facts);
            VEC_PUSH(reader->arena, joined, (Binding){variable, value});
        }
    FOR_EACH(const Binding, binding, joined)
        set_binding(reader, binding->variable, binding->value);
}

/* The read that an event is, if its arm is sure to make it, and it rests on nothing. */
static Access *sure_read(const Reader *reader, uint32_t number)
{
    const Event *event = &reader->body->events.items[number];
    if (!event->is_sure_in_arm)
        return NULL;
    Access *access = &reader->body->accesses.items[event->access];
    return !access->writes && !access->is_untyped && !access->assumptions &&
                   access->range == reader->range
               ? access
               : NULL;
}

/* What both arms read is read for sure, so a check may read it too: m->rows[i], in
 * `if (s > 0) m->rows[i][j] = s; else m->rows[i][j] = 0;` */
static void note_common_reads(Reader *reader, uint32_t event)
{
    enum { MAX_EVENTS = 100 };
    const Event *choice = &reader->body->events.items[event];
    if (choice->end - event > MAX_EVENTS)
        return;
    for (uint32_t then = event + 1; then < choice->middle; then++) {
        Access *read = sure_read(reader, then);
        for (uint32_t otherwise = choice->middle; read && otherwise < choice->end; otherwise++) {
            const Access *twin = sure_read(reader, otherwise);
            if (twin && place_equal(read->place, twin->place)) {
                read->is_certain = true;
                note_load(reader, read->place);
            }
        }
    }
}

static Value read_only_arm(Reader *reader, const Node *node, const Type *type)
{
    Value value = read_part(reader, node, type);
    value.is_invariant = false;
    return value;
}

/* After an obstacle in the arm that runs when the test has this truth value. */
static bool leave_out(Reader *reader, const Snapshot *before, const Node *condition, bool truth,
                      const Node *arm)
{
    const Body failed = *reader->body;
    if (!reader->is_call_obstacle || !can_be_left_out(reader, arm))
        return false;
    roll_back(reader, before);
    reader->body->is_straight = false; /* the compiler still sees the call */
    const Test *test = read_test(reader, condition, truth ? EXPECT_FALSE : EXPECT_TRUE);
    if (!reader->body->obstacle &&
        require_outcome(reader, test, !truth, always_stops(reader->analysis->world, arm)))
        return true;
    reader->body->obstacle = failed.obstacle;
    reader->body->obstacle_at = failed.obstacle_at;
    reader->is_call_obstacle = true;
    return false;
}

/* a < b ? a : b, the usual bound of a tiled loop, is at most a and at most b. */
static bool is_minimum(const Node *condition, const Node *then, const Node *otherwise)
{
    const Node *lesser = NULL, *greater = NULL;
    return type_same(then->type, otherwise->type) &&
           read_ordering(node_strip(condition), &lesser, &greater) && node_equal(lesser, then) &&
           node_equal(greater, otherwise) && !modifies_anything(condition);
}

static Value choose_value(Reader *reader, const Test *test, const Arm *then, const Arm *otherwise,
                          const Type *type, bool is_least)
{
    const Value a = then->value, b = otherwise->value;
    Value result = join_values(reader, test->value, join_values(reader, a, b));
    if (is_least && poly_follows_indices(a.poly) && poly_follows_indices(b.poly) && !a.is_modular &&
        !b.is_modular) {
        result.ceilings[0] = a.poly;
        result.ceilings[1] = b.poly;
    } else if (!result.is_invariant || (reader->frame && result.constancy == NOT_CONSTANT)) {
        result = either_value(reader, type, a, then->facts, b, otherwise->facts);
    }
    return result;
}

Value read_choice(Reader *reader, const Node *condition, const Node *then, const Node *otherwise,
                  const Type *type)
{
    const Snapshot before = take_snapshot(reader);
    const Test *test = read_test(reader, condition, EXPECT_NOTHING);
    if (reader->body->obstacle)
        return (Value){0};
    reader->body->is_straight = false;
    bool truth = false;
    if ((reader->frame || !type) && is_decided(reader->arena, test, &truth) &&
        can_be_left_out(reader, truth ? otherwise : then)) {
        if (current_notes(reader))
            map_set(reader->arena, &current_notes(reader)->truth_of_condition, condition,
                    arena_copy(reader->arena, &truth, sizeof truth));
        return read_only_arm(reader, truth ? then : otherwise, type);
    }

    const uint32_t event = open_event(reader, EVENT_CHOICE, NULL);
    const Arm first = read_arm(reader, then, type, facts_when(reader, test, true));
    if (reader->body->obstacle)
        return leave_out(reader, &before, condition, true, then)
                   ? read_only_arm(reader, otherwise, type)
                   : (Value){0};
    reader->body->events.items[event].middle = (uint32_t)reader->body->events.count;
    const Arm second = read_arm(reader, otherwise, type, facts_when(reader, test, false));
    if (reader->body->obstacle)
        return leave_out(reader, &before, condition, false, otherwise)
                   ? read_only_arm(reader, then, type)
                   : (Value){0};
    close_event(reader, event);
    if (is_certain(reader) && !reader->is_trial)
        note_common_reads(reader, event);
    join_arms(reader, &first, &second);
    return type ? choose_value(reader, test, &first, &second, type,
                               is_minimum(condition, then, otherwise))
                : (Value){0};
}
