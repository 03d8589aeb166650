/* Sketches calls. Each gets a routine of its own, so one caller's moving argument or unknown size
 * does not spoil another's. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/rehearsal/sketcher.h"
#include "analysis/scalars/usage.h"

enum { MAX_CALL_DEPTH = 8, MAX_ROUTINES = 200 };

bool is_barred_from_threads(const World *world, const Node *node, int depth)
{
    if (!node || depth > MAX_CALL_DEPTH || node->kind == NODE_SIZEOF)
        return false;
    if (node->kind == NODE_IF || node->kind == NODE_CONDITIONAL || is_binary(node, TOKEN_AND) ||
        is_binary(node, TOKEN_OR))
        return is_barred_from_threads(world, node->kids[0], depth);
    if (node->kind == NODE_CALL && callee_of(node)) {
        const Function *function = function_of(world, callee_of(node));
        if (function ? !function->is_recursive &&
                           is_barred_from_threads(world, function->node->function.body, depth + 1)
                     : !call_kind(node) && !library_effect(node))
            return true;
    }
    FOR_EACH_CHILD(child, node)
        if (is_barred_from_threads(world, child, depth))
            return true;
    return false;
}

/* A return that the data decide on is left out, and all of its routine counts as doubtful. */
void sketch_return(Sketcher *sketcher, const Node *value)
{
    Routine *routine = sketcher->routine;
    const bool is_doubtful = sketcher->doubt > sketcher->routine_doubt;
    const Type *type = routine->function ? routine->function->symbol->type->base : NULL;
    Sketch result = value && type ? sketch_as(sketcher, value, type) : (Sketch){0};
    learn(sketcher, &routine->is_doubtful, is_doubtful);
    if (routine->is_doubtful)
        result.figure = NULL;
    if (routine->result)
        assign_slot(sketcher, routine->result, result);
    if (!is_doubtful)
        add_cue(sketcher, (Cue){CUE_RETURN, .routine = routine});
}

static Routine *new_routine(Sketcher *sketcher, const Function *function)
{
    Routine *routine = ARENA_NEW(sketcher->arena, Routine);
    *routine =
        (Routine){(int)sketcher->skeleton->routines.count, function, .caller = sketcher->routine};
    VEC_PUSH(sketcher->arena, sketcher->skeleton->routines, routine);
    FOR_EACH(const Symbol *const, each, function->parameters) {
        const Symbol *parameter = *each;
        Slot *slot =
            parameter && fits_slot(parameter->type) && !is_exposed(function->file, parameter)
                ? slot_for(sketcher, routine, parameter, parameter->name->text, parameter->type)
                : NULL;
        VEC_PUSH(sketcher->arena, routine->parameters, slot);
    }
    const Type *type = function->symbol->type->base;
    if (fits_slot(type))
        routine->result = slot_for(sketcher, routine, function, "result", type);
    return routine;
}

static void sketch_routine(Sketcher *sketcher, Routine *routine)
{
    const Sketcher outer = *sketcher;
    sketcher->routine = routine;
    sketcher->file = routine->function->file;
    sketcher->cues = &routine->cues;
    sketcher->routine_doubt = sketcher->doubt += routine->is_doubtful;
    routine->cues.count = 0;
    FOR_EACH(Slot *const, slot, routine->parameters)
        if (*slot)
            (*slot)->is_known = !(*slot)->is_ever_unbound;
    FOR_EACH(const Symbol *const, parameter, routine->function->parameters)
        if (*parameter)
            declare_layout(sketcher, *parameter);
    sketch_statement(sketcher, routine->function->node->function.body);
    sketcher->routine = outer.routine;
    sketcher->file = outer.file;
    sketcher->cues = outer.cues;
    sketcher->doubt = outer.doubt;
    sketcher->routine_doubt = outer.routine_doubt;
    sketcher->assignments.count = outer.assignments.count;
}

static Sketch sketch_user_call(Sketcher *sketcher, const Node *call, const Function *function)
{
    Routine *routine = sketcher->routine;
    while (routine && routine->function != function)
        routine = routine->caller;
    const bool recurs = routine != NULL;
    if (!recurs && !map_get(&sketcher->routine->callee_of, call))
        map_set(sketcher->arena, &sketcher->routine->callee_of, call,
                new_routine(sketcher, function));
    routine = recurs ? routine : map_get(&sketcher->routine->callee_of, call);
    Cue cue = {CUE_CALL, .routine = routine};
    FOR_EACH_ITEM(argument, call->call.arguments) {
        Slot *slot = routine->parameters.items[cue.arguments.count];
        const Sketch value =
            slot ? sketch_as(sketcher, argument, slot->type) : sketch_value(sketcher, argument);
        if (slot)
            learn(sketcher, &slot->is_ever_unbound, !value.figure);
        VEC_PUSH(sketcher->arena, cue.arguments, slot ? widen_slot(sketcher, slot, value) : NULL);
    }
    routine->is_recursive |= recurs;
    if (recurs && sketcher->doubt)
        refuse_sketch_of(sketcher, call, "may recur as far as the data say");
    if (!recurs)
        sketch_routine(sketcher, routine);
    const Slot *result = routine->result;
    if (!result) {
        add_cue(sketcher, cue);
        return (Sketch){0};
    }
    cue.slot = slot_for(sketcher, sketcher->routine, call, "returned", result->type);
    learn(sketcher, &cue.slot->is_track, result->is_track);
    add_cue(sketcher, cue);
    return (Sketch){result->is_ever_unknown ? NULL : figure_slot(sketcher, cue.slot), result->still,
                    result->moving, layout_of_type(sketcher, call->type, false)->inner};
}

static void sketch_effect(Sketcher *sketcher, const Node *call, const LibraryEffect *effect)
{
    Sketch values[MAX_LIBRARY_ARGUMENTS] = {0};
    const Figure *bytes = NULL;
    const Node *argument = call->call.arguments;
    for (int i = 0; i < effect->count; i++, argument = argument->next) {
        values[i] = sketch_value(sketcher, argument);
        if (effect->arguments[i] == ARGUMENT_SIZE)
            bytes = values[i].figure;
    }
    for (int writes = 0; writes <= 1; writes++) {
        argument = call->call.arguments;
        for (int i = 0; i < effect->count; i++, argument = argument->next) {
            const ArgumentUse use = effect->arguments[i];
            const Figure *one = values[i].pointee ? values[i].pointee->size : NULL;
            if (use == (writes ? ARGUMENT_BLOCK_WRITTEN : ARGUMENT_BLOCK_READ))
                touch_bytes(sketcher, argument, values[i], bytes, writes);
            else if (use == ARGUMENT_STATE || use == (writes ? ARGUMENT_RESULT : ARGUMENT_STRING))
                touch_bytes(sketcher, argument, values[i], use == ARGUMENT_STRING ? NULL : one,
                            writes);
        }
    }
}

/* The ways in which people count the passes of a transform, as far as they are exact. */
static const Figure *sketch_exact_math(Sketcher *sketcher, const Node *call, const Figure *first,
                                       const Figure *last)
{
    const char *name = library_name(call);
    if (!last || is_track(last))
        return NULL;
    if (is_one_of(name, "clz clzl clzll ctz ctzl ctzll popcount popcountl popcountll"))
        return arena_copy(
            sketcher->arena,
            &(Figure){FIGURE_BUILTIN, call->type, .builtin = name, .operands = {last}},
            sizeof(Figure));
    if (calls_family(call, "log2"))
        return figure_helper(sketcher, HELPER_LOG2, last, NULL);
    while (first && first->kind == FIGURE_CAST)
        first = first->operands[0];
    if (calls_family(call, "exp2") ||
        (calls_family(call, "pow") && first && first->kind == FIGURE_NUMBER && first->number == 2))
        return figure_helper(sketcher, HELPER_EXP2, last, NULL);
    return call->call.arguments->type->kind == TYPE_FLOATING &&
                   calls_family(call, "floor ceil round rint trunc lround lrint")
               ? figure_converted(sketcher, last, call->call.arguments->type, call->type)
               : NULL;
}

static Sketch sketch_library_call(Sketcher *sketcher, const Node *call)
{
    const Figure *first = NULL, *last = NULL;
    if (library_effect(call)) {
        sketch_effect(sketcher, call, library_effect(call));
        return unknown_value(call->type);
    }
    if (!call_kind(call))
        refuse_sketch_of(sketcher, call, "cannot be rehearsed");
    FOR_EACH_ITEM(argument, call->call.arguments) {
        last = sketch_value(sketcher, argument).figure;
        first = argument == call->call.arguments ? last : first;
    }
    return call_kind(call) == CALL_ALLOCATES
               ? own_memory(sketcher)
               : (Sketch){.figure = sketch_exact_math(sketcher, call, first, last)};
}

Sketch sketch_call(Sketcher *sketcher, const Node *call)
{
    const Symbol *callee = callee_of(call);
    const Function *function = callee ? function_of(sketcher->analysis->world, callee) : NULL;
    if (!function)
        return sketch_library_call(sketcher, call);
    size_t count = 0;
    FOR_EACH_ITEM(argument, call->call.arguments)
        count++;
    if (count == function->parameters.count && function->node != sketcher->loop->function &&
        !function->symbol->function && sketcher->skeleton->routines.count < MAX_ROUTINES)
        return sketch_user_call(sketcher, call, function);
    refuse_sketch_of(sketcher, call, "cannot be rehearsed");
    return unknown_value(call->type);
}
