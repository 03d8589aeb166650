#include "analysis/calls/call.h"

#include "analysis/assertions/trusted.h"
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/scalars/usage.h"

enum {
    MAX_CALL_DEPTH = 8,
    MAX_CALLED_TOKENS = 60000, /* read in place, for one loop */
    MAX_NOTED_TOKENS = 2000,   /* of those, since only small helpers are inlined */
    MAX_TARGETS = 8,
    CALL_WORK = 2,
    UNSEEN_CALL_WORK = 50,
};

typedef VEC(Value) Values;

bool always_stops(const World *world, const Node *node)
{
    for (int depth = 0; node && depth < MAX_CALL_DEPTH; depth++) {
        const Node *last = NULL;
        if (node->kind == NODE_BLOCK)
            FOR_EACH_ITEM(item, node->block.items) {
                /* Only calls may come before it, since their effects go unrecorded. */
                const Node *done = item->kind == NODE_EXPRESSION_STATEMENT
                                       ? node_strip(item->expression_statement.expression)
                                       : NULL;
                if (!done || done->kind != NODE_CALL)
                    return false;
                last = done;
            }
        else
            last = node_strip(node->kind == NODE_EXPRESSION_STATEMENT
                                  ? node->expression_statement.expression
                                  : node);
        if (!last || last->kind != NODE_CALL || !callee_of(last))
            return false;
        const Function *function = function_of(world, callee_of(last));
        if (!function)
            return library_call_stops(last);
        node = function->node->function.body;
    }
    return false;
}

void note_callee(Reader *reader, const Function *function)
{
    FOR_EACH(const Function *, old, reader->body->callees)
        if (*old == function)
            return;
    VEC_PUSH(reader->arena, reader->body->callees, function);
}

void refuse_call(Reader *reader, const Node *call)
{
    const Symbol *callee = callee_of(call);
    const char *why = library_obstacle(call);
    if (reader->body->obstacle)
        return;
    reader->is_call_obstacle = true;
    if (!callee)
        obstruct(reader, call,
                 "it calls a function through a pointer, whose targets are not known");
    else if (starts_with(callee->name->text, "__assert"))
        obstruct(reader, call, "an assert can stop it; -DNDEBUG would help");
    else if (why)
        obstruct(reader, call, "it calls '%s', which %s", callee->name->text, why);
    else
        obstruct(reader, call,
                 "it calls '%s', whose effects are not known; --with and its file would help, or "
                 "'#pragma c2omp pure' before its declaration",
                 callee->name->text);
}

void read_return(Reader *reader, const Node *statement)
{
    Frame *frame = reader->frame;
    const Node *result = statement->return_statement.value,
               *body = frame->function->node->function.body;
    const Type *type = frame->function->symbol->type->base;
    Value value =
        result ? convert(reader, value_of(reader, result), result->type, type) : (Value){0};
    if (reader->body->obstacle)
        return;
    /* The indices of the callee's loops mean nothing to the caller. */
    if (reader->range != frame->range)
        value = value.poly ? widen_value(reader, type, value, frame->first_id) : (Value){0};
    const Assumption *facts = reader->range == frame->range ? reader->facts : NULL;
    frame->result = frame->return_count
                        ? either_value(reader, type, frame->result, frame->facts, value, facts)
                        : value;
    frame->facts = frame->return_count++ ? NULL : facts;
    if (statement->parent != body || statement->next)
        note_jump(reader, frame->call);
}

static bool holds_wild_jump(const Node *node)
{
    if (node->kind == NODE_GOTO || node->kind == NODE_LABEL || node->kind == NODE_FUNCTION)
        return true;
    FOR_EACH_CHILD(child, node)
        if (holds_wild_jump(child))
            return true;
    return false;
}

static bool can_read_in_place(const Reader *reader, const Function *function, size_t argument_count)
{
    int depth = 0;
    for (const Frame *frame = reader->frame; frame; frame = frame->caller)
        depth++;
    const Node *node = function->node;
    return depth < MAX_CALL_DEPTH && !function->is_recursive && node != reader->loop->function &&
           !function->symbol->type->is_variadic && argument_count == function->parameters.count &&
           reader->called_tokens + (node->tokens.end - node->tokens.begin) <= MAX_CALLED_TOKENS &&
           !holds_wild_jump(node->function.body);
}

/* `grid.width = 0`, anywhere in the function. */
static bool is_partly_written(const Analysis *file, const Symbol *parameter)
{
    FOR_EACH(const Node *const, use, *uses_of(file, parameter)) {
        const Node *part = *use, *user = consumer_of(part);
        for (; (user->kind == NODE_MEMBER && user->op == TOKEN_DOT) ||
               user->kind == NODE_COMPLEX_PART ||
               (user->kind == NODE_INDEX && part->type->kind != TYPE_POINTER &&
                !type_is_integer(part->type));
             user = consumer_of(part))
            part = user;
        if (node_strip(modified_operand(user)) == part)
            return true;
    }
    return false;
}

/* A copy of a struct that nobody changes is as good as the struct itself. */
static void bind_record(Reader *reader, const Symbol *parameter, const Place *original)
{
    const bool is_same =
        original && place_is_invariant(original) && !is_changing(reader, original) &&
        same_linked_type(original->type, parameter->type) && !is_exposed(reader->file, parameter) &&
        !is_partly_written(reader->file, parameter);
    if (is_same)
        trust(reader, original);
    set_binding(reader, parameter, &(Value){.place = is_same ? original : NULL});
}

static Value read_argument(Reader *reader, const Node *argument)
{
    if (argument->type->kind != TYPE_RECORD || !is_lvalue(node_strip(argument)))
        return value_of(reader, argument);
    return (Value){.source = load(reader, argument, locate(reader, argument)).source};
}

static void bind_parameters(Reader *reader, const Node *call, const Values *arguments)
{
    const Function *function = reader->frame->function;
    const Node *argument = call->call.arguments;
    for (size_t i = 0; i < arguments->count; i++, argument = argument->next) {
        const Symbol *parameter = function->parameters.items[i];
        if (parameter && parameter->type->kind == TYPE_RECORD)
            bind_record(reader, parameter, arguments->items[i].source);
        if (!parameter || !is_scalar_type(parameter->type))
            continue;
        const Value value = convert(reader, arguments->items[i], argument->type, parameter->type);
        if (is_exposed(reader->analysis, parameter))
            note_leak(reader, argument, value);
        assign_variable(reader, parameter, value);
    }
    FOR_EACH(const Symbol *const, parameter, function->parameters)
        if (*parameter && (*parameter)->declarations.count &&
            (*parameter)->type->kind == TYPE_POINTER)
            read_type(reader, VEC_LAST((*parameter)->declarations));
}

static Notes *new_notes(const Reader *reader, const Node *call, const Function *function)
{
    Notes *outer = current_notes(reader);
    if (!outer || (reader->called_tokens > MAX_NOTED_TOKENS && !reader->known->omissions))
        return NULL;
    Notes *notes = ARENA_NEW(reader->arena, Notes);
    *notes = (Notes){function, call, .caller = outer};
    map_set(reader->arena, &outer->notes_of_call, call, notes);
    return notes;
}

static Value read_in_place(Reader *reader, const Node *call, const Function *function,
                           const Values *arguments)
{
    Frame frame = {reader->frame, function, call, .range = reader->range,
                   .first_id = reader->known->atom_count};
    Analysis *file = reader->file;
    const int64_t private_bytes = reader->private_bytes;
    note_callee(reader, function);
    reader->called_tokens += function->node->tokens.end - function->node->tokens.begin;
    frame.notes = new_notes(reader, call, function);
    reader->frame = &frame;
    reader->file = function->file;
    Construct construct;
    enter_construct(reader, &construct, call, EVENT_BLOCK);
    bind_parameters(reader, call, arguments);
    read_statement(reader, function->node->function.body);
    leave_construct(reader);
    reader->file = file;
    reader->frame = frame.caller;
    reader->private_bytes = private_bytes;
    const Value result = frame.result;
    return convert(reader,
                   (Value){result.poly,
                           result.place,
                           {result.ceilings[0], result.ceilings[1]},
                           result.assumptions,
                           .is_modular = result.is_modular},
                   function->symbol->type->base, call->type);
}

static Value read_target(Reader *reader, const Node *call, const Function *function,
                         const Values *arguments)
{
    if (function->symbol->function) {
        obstruct(reader, call, "it calls the nested function '%s'", function->symbol->name->text);
        return (Value){0};
    }
    if (can_read_in_place(reader, function, arguments->count))
        return read_in_place(reader, call, function, arguments);
    const Node *argument = call->call.arguments;
    FOR_EACH(const Value, value, *arguments) {
        note_leak(reader, argument, *value);
        argument = argument->next;
    }
    summarize_call(reader, call, function);
    return (Value){0};
}

static Value read_targets(Reader *reader, const Node *node, const Values *arguments)
{
    const World *world = reader->analysis->world;
    const Function *only = callee_of(node) ? function_of(world, callee_of(node)) : NULL;
    if (only)
        return read_target(reader, node, only, arguments);
    const Call *call = callee_of(node) ? NULL : call_at(world, node);
    if (!call || call->has_unseen_target || !call->targets.count ||
        call->targets.count > MAX_TARGETS) {
        refuse_call(reader, node);
        return (Value){0};
    }
    if (call->targets.count == 1)
        return read_target(reader, node, call->targets.items[0], arguments);
    const size_t first_assignment = reader->assignments.count;
    reader->condition_count++;
    FOR_EACH(const Function *const, target, call->targets) {
        const uint32_t event = open_event(reader, EVENT_CHOICE, NULL);
        read_target(reader, node, *target, arguments);
        close_event(reader, event);
        forget_assignments(reader, first_assignment);
    }
    reader->condition_count--;
    return (Value){0};
}

static void stand_in(Reader *reader, const Assertion *assertion)
{
    reader->range->work += UNSEEN_CALL_WORK;
    VEC_PUSH(reader->arena, reader->body->assertions, assertion);
}

static bool has_only_known_reads(const Body *body, size_t first_access)
{
    for (size_t i = first_access; i < body->accesses.count; i++)
        if (body->accesses.items[i].writes ||
            body->accesses.items[i].place->base.kind == BASE_UNKNOWN)
            return false;
    return !body->obstacle;
}

/* People call a function pure whatever it reads, so what we can see of that still counts: the reads
 * of its body, or else what its arguments point into. */
static Value read_pure_call(Reader *reader, const Node *call, const Values *arguments,
                            const Assertion *vouched)
{
    const Snapshot before = take_snapshot(reader);
    const Value result = read_targets(reader, call, arguments);
    if (has_only_known_reads(reader->body, before.body.accesses.count))
        return result;
    roll_back(reader, &before);
    stand_in(reader, vouched);
    const Node *argument = call->call.arguments;
    FOR_EACH(const Value, value, *arguments) {
        const Place *place = argument->type->kind == TYPE_RECORD ? NULL : value->place;
        if (place && place->base.kind != BASE_UNKNOWN)
            touch_untyped(reader, argument,
                          (Value){.place = place_somewhere(reader->arena, place->base)}, false);
        argument = argument->next;
    }
    return (Value){0};
}

Value evaluate_call(Reader *reader, const Node *call)
{
    const World *world = reader->analysis->world;
    const Symbol *callee = callee_of(call);
    Value result = {0};
    if (!(callee && function_of(world, callee)) && read_library_call(reader, call, &result))
        return result;
    reader->body->is_straight = false;
    reader->range->work += CALL_WORK;
    const Node *pointer = node_strip(call->call.callee);
    while (pointer->kind == NODE_DEREFERENCE && pointer->type->kind == TYPE_FUNCTION)
        pointer = node_strip(pointer->dereference.operand);
    if (!callee)
        value_of(reader, pointer);
    Values arguments = {0};
    const Assertion *vouched = callee ? purity_assertion(world, callee) : NULL;
    /* A print's arguments might give a worse reason than the print itself. */
    const Assertion *independent = find_assertion(reader->loop, ASSERT_INDEPENDENT, NULL);
    if (library_obstacle(call) && !independent && !function_of(world, callee))
        refuse_call(reader, call);
    FOR_EACH_ITEM(argument, call->call.arguments) {
        const Value value = read_argument(reader, argument);
        VEC_PUSH(reader->arena, arguments, value);
    }
    if (reader->body->obstacle)
        return result;
    if (vouched)
        return read_pure_call(reader, call, &arguments, vouched);
    const Snapshot before = take_snapshot(reader);
    result = read_targets(reader, call, &arguments);
    if (reader->body->obstacle && independent && reader->is_call_obstacle && !reader->frame) {
        roll_back(reader, &before);
        stand_in(reader, independent);
        map_set(reader->arena, &reader->body->writing_calls, call, call);
        return (Value){0};
    }
    return result;
}
