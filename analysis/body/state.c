/* What the reader knows at a point of the loop, and how it takes a step back. */
#include "analysis/body/reader.h"

#include "analysis/scalars/usage.h"

void obstruct(Reader *reader, const Node *node, const char *format, ...)
{
    if (reader->body->obstacle)
        return;
    Text text = text_new(reader->arena);
    if (reader->frame)
        text_format(&text, "in its callee '%s', ", reader->frame->function->symbol->name->text);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    reader->body->obstacle = text.bytes;
    reader->body->obstacle_at = here(reader, node);
}

Snapshot take_snapshot(const Reader *reader)
{
    return (Snapshot){*reader, *reader->body, *reader->range,
                      reader->frame ? *reader->frame : (Frame){0}};
}

static void undo_bindings(Reader *reader, size_t mark)
{
    while (reader->replaced.count > mark) {
        const Binding old = reader->replaced.items[--reader->replaced.count];
        map_set(reader->arena, &reader->bindings, old.variable, old.value);
    }
}

static void roll_back_body(Body *body, const Body *old)
{
    body->obstacle = old->obstacle;
    body->callees.count = old->callees.count;
    body->premises.count = old->premises.count;
    body->assertions.count = old->assertions.count;
    body->accesses.count = old->accesses.count;
    body->events.count = old->events.count;
    body->base_uses.count = old->base_uses.count;
    body->math_call = old->math_call;
    body->float_operation = old->float_operation;
    body->computes = old->computes;
    body->is_straight = old->is_straight;
}

void roll_back(Reader *reader, const Snapshot *snapshot)
{
    const Reader *old = &snapshot->reader;
    roll_back_body(reader->body, &snapshot->body);
    undo_bindings(reader, old->replaced.count);
    reader->assignments.count = old->assignments.count;
    reader->scalars.count = old->scalars.count;
    reader->condition_count = old->condition_count;
    reader->facts = old->facts;
    reader->is_unreachable = old->is_unreachable;
    reader->is_trial = old->is_trial;
    reader->is_call_obstacle = old->is_call_obstacle;
    reader->private_bytes = old->private_bytes;
    reader->called_tokens = old->called_tokens;
    reader->range->children.count = snapshot->range.children.count;
    reader->range->work = snapshot->range.work;
    if (reader->frame)
        *reader->frame = snapshot->frame;
    for (const Construct *open = reader->construct; open; open = open->outer) {
        Event *event = &reader->body->events.items[open->event];
        if (event->first_jump > reader->body->events.count)
            event->first_jump = 0;
    }
}

bool may_have_jumped(const Reader *reader)
{
    for (const Construct *open = reader->construct; open; open = open->outer)
        if (reader->body->events.items[open->event].first_jump)
            return true;
    return false;
}

bool is_certain(const Reader *reader)
{
    return !reader->condition_count && !may_have_jumped(reader);
}

const Symbol *home_symbol(const Reader *reader, const Symbol *variable)
{
    if (reader->file == reader->analysis || variable->storage != STORAGE_EXTERNAL)
        return variable;
    const Symbol *own = symbol_in(reader->analysis, variable);
    return own ? own : linked_symbol(reader->analysis->world, variable);
}

bool is_private(const Reader *reader, const Symbol *variable)
{
    return variable->storage <= STORAGE_PARAMETER &&
           (variable->function == reader->loop->function
                ? is_declared_in(variable, reader->body->tokens)
                : reader->frame != NULL);
}

const Value *binding_of(const Reader *reader, const Symbol *variable)
{
    return map_get(&reader->bindings, variable);
}

void set_binding(Reader *reader, const Symbol *variable, const Value *value)
{
    const Value *old = binding_of(reader, variable);
    if (old == value)
        return;
    VEC_PUSH(reader->arena, reader->replaced, (Binding){variable, old});
    Value *kept = NULL;
    if (value && (value->poly || value->place || value->ceilings[0])) {
        /* The other members speak of an expression's text, and the text is now a name. */
        kept = ARENA_NEW(reader->arena, Value);
        *kept = (Value){value->poly,
                        value->place,
                        {value->ceilings[0], value->ceilings[1]},
                        value->assumptions,
                        .is_modular = value->is_modular};
    }
    map_set(reader->arena, &reader->bindings, variable, kept);
}

void assign_variable(Reader *reader, const Symbol *variable, Value value)
{
    /* Stores through a pointer to the iteration's own variable are not followed. */
    if (is_private(reader, variable) && is_exposed(reader->analysis, variable))
        value = (Value){0};
    else if (variable->type->kind == TYPE_INTEGER && !value.poly && !value.ceilings[0])
        value = varying_value(reader, variable->type, NULL, NULL, NULL);
    set_binding(reader, variable, &value);
    VEC_PUSH(reader->arena, reader->assignments, (Binding){variable, binding_of(reader, variable)});
}

void forget_assignments(Reader *reader, size_t first_assignment)
{
    for (size_t i = first_assignment; i < reader->assignments.count; i++)
        set_binding(reader, reader->assignments.items[i].variable, NULL);
}

Bindings take_bindings(Reader *reader, size_t mark)
{
    Bindings taken = {0};
    Map seen = {0};
    for (size_t i = mark; i < reader->replaced.count; i++) {
        const Symbol *variable = reader->replaced.items[i].variable;
        if (!map_get(&seen, variable))
            VEC_PUSH(reader->arena, taken, (Binding){variable, binding_of(reader, variable)});
        map_set(reader->arena, &seen, variable, variable);
    }
    undo_bindings(reader, mark);
    return taken;
}

uint32_t open_event(Reader *reader, EventKind kind, const Range *range)
{
    VEC_PUSH(reader->arena, reader->body->events, (Event){kind, .range = range});
    return (uint32_t)reader->body->events.count - 1;
}

void close_event(Reader *reader, uint32_t event)
{
    Event *opened = &reader->body->events.items[event];
    opened->end = (uint32_t)reader->body->events.count;
    if (!opened->middle)
        opened->middle = opened->end;
}

void enter_construct(Reader *reader, Construct *construct, const Node *node, EventKind kind)
{
    *construct = (Construct){reader->construct,
                             node,
                             open_event(reader, kind, reader->range),
                             reader->facts,
                             reader->assignments.count,
                             reader->is_unreachable};
    reader->construct = construct;
}

void leave_construct(Reader *reader)
{
    const Construct *construct = reader->construct;
    if (reader->body->events.items[construct->event].first_jump)
        forget_assignments(reader, construct->first_assignment);
    close_event(reader, construct->event);
    reader->facts = construct->facts;
    reader->is_unreachable = construct->was_unreachable;
    reader->construct = construct->outer;
}

void note_jump(Reader *reader, const Node *target)
{
    /* An empty part of its own, so that a snapshot can tell whether the jump came after it. */
    close_event(reader, open_event(reader, EVENT_BLOCK, NULL));
    for (const Construct *open = reader->construct; open; open = open->outer) {
        Event *event = &reader->body->events.items[open->event];
        if (!event->first_jump)
            event->first_jump = (uint32_t)reader->body->events.count;
        if (open->node == target)
            break;
    }
    reader->is_unreachable = true;
    reader->body->is_straight = false;
}
