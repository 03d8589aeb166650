/* Where each variable is kept, once the loop has become functions of its own. */
#include "analysis/expression.h"
#include "analysis/lockstep/steps.h"
#include "analysis/loops/scope.h"
#include "analysis/scalars/usage.h"

static const Symbol *outer_key(const Lockstep *lockstep, const Symbol *symbol)
{
    return linked_symbol(lockstep->analysis->world, symbol);
}

LaneVariable *lane_variable(const Lockstep *lockstep, const LaneRoutine *routine,
                            const Symbol *symbol)
{
    LaneVariable *own = map_get(&routine->variables, symbol);
    return own ? own : map_get(&lockstep->outer_variables, outer_key(lockstep, symbol));
}

LaneVariable *declare_variable(Stepper *stepper, LaneRoutine *routine, const Symbol *symbol,
                               const Node *declarator)
{
    LaneVariable *variable = map_get(&routine->variables, symbol);
    if (!variable) {
        variable = ARENA_NEW(stepper->arena, LaneVariable);
        *variable = (LaneVariable){symbol, KEPT_LOCALLY, .declarator = declarator};
        map_set(stepper->arena, &routine->variables, symbol, variable);
    }
    return variable;
}

void keep_in(Stepper *stepper, LaneVariable *variable, Keeping keeping)
{
    Lockstep *lockstep = stepper->lockstep;
    LaneVariables *list = keeping == KEPT_IN_JOB       ? &lockstep->shared
                          : keeping == KEPT_IN_SCRATCH ? &lockstep->scratch
                                                       : &lockstep->temporaries;
    variable->keeping = keeping;
    variable->number = list->count;
    VEC_PUSH(stepper->arena, *list, variable);
}

Room *room_for(Stepper *stepper, const void *key)
{
    Lockstep *lockstep = stepper->lockstep;
    Room *room = map_get(&lockstep->room_at, key);
    if (!room) {
        room = ARENA_NEW(stepper->arena, Room);
        room->number = lockstep->rooms.count;
        VEC_PUSH(stepper->arena, lockstep->rooms, room);
        map_set(stepper->arena, &lockstep->room_at, key, room);
    }
    return room;
}

/* The symbol by which the loop's function can hand the variable over; or NULL. */
static const Symbol *symbol_at_loop(const Lockstep *lockstep, const Symbol *symbol)
{
    Analysis *analysis = lockstep->analysis;
    const Loop *loop = lockstep->loop;
    if (symbol->function == loop->function || count_mentions(loop->node, symbol))
        return is_declared_in(symbol, loop->node->tokens) ? NULL : symbol;
    const Symbol *own = symbol->function ? NULL : symbol_in(analysis, symbol);
    return own && is_visible_at(analysis, loop, own) ? own : NULL;
}

static LaneVariable *add_outer(Stepper *stepper, const Symbol *symbol, Keeping keeping)
{
    Lockstep *lockstep = stepper->lockstep;
    const Symbol *visible = symbol_at_loop(lockstep, symbol);
    const char *name = symbol->name->text;
    if (!visible || is_ever_macro(lockstep->analysis->unit->input, symbol->name)) {
        refuse_lockstep(stepper, "'%s' cannot be named where the loop stands", name);
        return NULL;
    }
    const bool is_declared_afresh = keeping == KEPT_LOCALLY || keeping == KEPT_IN_SCRATCH;
    if (!can_mirror(visible->type) || visible->has_other_name || visible->is_thread_local ||
        (is_declared_afresh &&
         (type_size(visible->type) <= 0 || has_varying_rows(visible->type))) ||
        (visible->function && type_is_aggregate(visible->type) && is_register(visible))) {
        refuse_lockstep(stepper, "the type of '%s' has no form in lanes", name);
        return NULL;
    }
    LaneVariable *variable = ARENA_NEW(stepper->arena, LaneVariable);
    *variable = (LaneVariable){
        visible, keeping, .is_in_lanes = keeping == KEPT_IN_SCRATCH || keeping == KEPT_IN_ROOM};
    if (keeping != KEPT_IN_ROOM)
        keep_in(stepper, variable, keeping);
    map_set(stepper->arena, &lockstep->outer_variables, outer_key(lockstep, symbol), variable);
    hold_macros_of_type(stepper, lockstep->analysis, visible);
    return variable;
}

LaneVariable *meet_variable(Stepper *stepper, LaneRoutine *routine, const Symbol *symbol)
{
    const Lockstep *lockstep = stepper->lockstep;
    LaneVariable *variable = lane_variable(lockstep, routine, symbol);
    if (!variable)
        return add_outer(stepper, symbol, KEPT_IN_JOB);
    if (variable->keeping != KEPT_LOCALLY || map_get(&routine->variables, symbol))
        return variable;
    /* A temporary that is declared before the loop is the body's own from here on. */
    if (routine->function)
        refuse_lockstep(stepper, "a callee shares '%s' with the loop", symbol->name->text);
    return declare_variable(stepper, routine, symbol, NULL);
}

static bool is_named_by_callee(const Loop *loop, const Symbol *variable)
{
    const ScalarUse *use = scalar_use(loop->body, variable);
    return use && use->is_named_by_callee;
}

static bool is_line_index(const Lockstep *lockstep, const Symbol *variable)
{
    for (int level = 0; level < lockstep->depth; level++)
        if (lockstep->ranges[level]->loop->header.index == variable)
            return true;
    return false;
}

static void divide_scalar(Stepper *stepper, const SharedScalar *scalar)
{
    Lockstep *lockstep = stepper->lockstep;
    const Symbol *symbol = scalar->variable;
    if (scalar->sharing == SHARE_COPY)
        return;
    if (scalar->sharing > SHARE_LAST_VALUE) {
        refuse_lockstep(stepper, "'%s' is carried from line to line", symbol->name->text);
        return;
    }
    lockstep->is_last_wanted |= scalar->sharing == SHARE_LAST_VALUE;
    const bool is_shared = is_named_by_callee(lockstep->loop, symbol);
    if (is_shared || !is_line_index(lockstep, symbol))
        add_outer(stepper, symbol, is_shared ? KEPT_IN_SCRATCH : KEPT_LOCALLY);
}

static void divide_pointee(Stepper *stepper, const Copy *copy)
{
    const Footprint extent = copy->extent;
    bool is_flat = extent.place && !extent.place->outer && extent.first && !extent.first_row &&
                   !copy->needs_old_values && copy->mentions.count;
    Room *room = room_for(stepper, copy);
    room->copy = copy;
    FOR_EACH(const Mention, mention, copy->mentions) {
        const Type *type = mention->node->type;
        is_flat &=
            type->kind == TYPE_POINTER && type_size(type->base) > 0 && can_mirror(type->base);
        map_set(stepper->arena, &stepper->lockstep->room_at, mention->node, room);
    }
    if (!is_flat)
        refuse_lockstep(stepper, "the scratch behind '%s' is not one plain array",
                        base_text(copy->place->base));
}

static void divide_copy(Stepper *stepper, const Copy *copy)
{
    const Base base = copy->place->base;
    stepper->lockstep->is_last_wanted |= copy->is_wanted_afterwards;
    if (copy->reduction || copy->place->outer) {
        refuse_lockstep(stepper, "'%s' is carried from line to line", base_text(base));
    } else if (!base.object) {
        divide_pointee(stepper, copy);
    } else if (base.object->type->kind == TYPE_ARRAY && type_has_variable_size(base.object->type) &&
               !copy->needs_old_values) {
        LaneVariable *array = add_outer(stepper, base.object, KEPT_IN_ROOM);
        Room *room = room_for(stepper, copy);
        room->copy = copy;
        if (array)
            array->number = room->number;
    } else {
        LaneVariable *variable = add_outer(stepper, base.object, KEPT_IN_SCRATCH);
        if (variable && copy->needs_old_values && !only_number(variable->symbol->type))
            refuse_lockstep(stepper, "'%s' holds several types of number", base_text(base));
        else if (variable)
            variable->needs_old_values = copy->needs_old_values;
    }
}

/* What the proof does not give to each thread is shared, and is met as the code is read. */
void divide_variables(Stepper *stepper)
{
    const Proof *proof = stepper->lockstep->proof;
    FOR_EACH(const SharedScalar, scalar, proof->scalars)
        divide_scalar(stepper, scalar);
    FOR_EACH(const Copy, copy, proof->copies)
        divide_copy(stepper, copy);
    if (proof->atomics.count)
        refuse_lockstep(stepper, "its lines add to the same elements");
}
