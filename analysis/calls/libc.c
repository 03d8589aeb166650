/* Calls of the C library, by the tables of analysis/library.h. */
#include "analysis/calls/call.h"

#include "analysis/library.h"

/* In operations, for the cost model. An addition or a load is 1. */
enum { MATH_CALL_WORK = 30, ALLOCATION_WORK = 50 };

static void note_errno(Reader *reader, const Node *call)
{
    if (!reader->body->math_call.node)
        reader->body->math_call = here(reader, call);
}

static Value read_function_of_numbers(Reader *reader, const Node *call, CallKind kind)
{
    Value result = {.is_invariant = true};
    FOR_EACH_ITEM(argument, call->call.arguments)
        result = join_values(reader, result, value_of(reader, argument));
    result.constancy = NOT_CONSTANT;
    reader->range->work += kind == CALL_MATH        ? MATH_CALL_WORK
                           : kind == CALL_ALLOCATES ? ALLOCATION_WORK
                                                    : 1;
    reader->body->is_straight &= calls_family(call, "fabs");
    if (kind != CALL_CHEAP)
        note_errno(reader, call);
    return kind == CALL_ALLOCATES ? (Value){.place = private_place(reader)} : result;
}

static bool is_size_of(const Atom *atom, const Type *type)
{
    const Node *node = atom->node ? node_strip(atom->node) : NULL;
    if (!node || node->kind != NODE_SIZEOF || node->keyword != KEYWORD_SIZEOF)
        return false;
    /* Two arrays of one length in this build may differ in the next. */
    const Type *measured = node->size_of.operand->type;
    return type->kind == TYPE_ARRAY ? measured == type : same_linked_type(measured, type);
}

/* How many objects of the type fill these bytes; NULL unless that is so in every build. */
static const Poly *count_of(Arena *arena, const Poly *bytes, const Type *type)
{
    if (!bytes || !type)
        return NULL;
    FOR_EACH_ATOM(atom, bytes)
        if (is_size_of(atom, type) &&
            poly_is_zero(poly_substitute(arena, bytes, atom, poly_constant(arena, 0))))
            return poly_coefficient(arena, bytes, atom);
    return type_is_real(type) ? poly_divide_exactly(arena, bytes, type_size(type)) : NULL;
}

/* As the loop that the function holds. */
static void touch_elements(Reader *reader, const Node *argument, Value pointer, const Poly *count,
                           bool writes)
{
    Arena *arena = reader->arena;
    Range *range = new_range(reader, NULL), *around = reader->range;
    range->start = range->low = poly_constant(arena, 0);
    range->high = poly_offset(arena, count, -1);
    range->step = poly_constant(arena, 1);
    range->counts_up = true;
    range->assumptions = range->entry_assumptions = pointer.assumptions;
    make_indices(reader, range, "#", type_pointer_sized(false));
    pointer.place = place_moved(arena, pointer.place, poly_atom(arena, range->index[FIRST]));
    reader->range = range;
    const uint32_t event = open_event(reader, EVENT_LOOP, range);
    touch_untyped(reader, argument, pointer, writes);
    close_event(reader, event);
    range->work = 1;
    reader->range = around;
}

/* Unlike a subscript, a block may run on from one row of a matrix into the next. */
static bool assume_inside_row(Reader *reader, Value *pointer, const Poly *count)
{
    Arena *arena = reader->arena;
    const Place *place = pointer->place, *row = place->outer;
    if (!row->outer || row->type->kind != TYPE_ARRAY || row->type->length <= 1)
        return !row->outer || row->type->kind != TYPE_ARRAY || row->field;
    const Poly *end = poly_add(arena, place->index, count);
    return assume(arena, poly_offset(arena, poly_scale(arena, end, -1), row->type->length),
                  &pointer->assumptions);
}

static void touch_block(Reader *reader, const Node *argument, Value pointer, Value size,
                        bool writes)
{
    Arena *arena = reader->arena;
    const Place *place = pointer.place;
    pointer.assumptions = assumptions_join(arena, pointer.assumptions, size.assumptions);
    const Poly *count = count_of(arena, size.poly, place->type);
    if (place_is_element(place) && poly_is_zero(place->index) &&
        poly_is_number(count_of(arena, size.poly, place->outer->type), 1)) {
        pointer.place = place->outer;
        if (type_size(place->outer->type) > 0)
            reader->range->work += (double)type_size(place->outer->type) / sizeof(double);
    } else if (!poly_is_number(count, 1)) {
        if (count && place_is_element(place) && reader->range->depth >= 0 &&
            assume_inside_row(reader, &pointer, count)) {
            touch_elements(reader, argument, pointer, count, writes);
            return;
        }
        pointer.place = place_somewhere(arena, place->base);
    }
    touch_untyped(reader, argument, pointer, writes);
}

static void touch_argument(Reader *reader, const Node *argument, Value pointer, Value size,
                           ArgumentUse use)
{
    Arena *arena = reader->arena;
    if (!pointer.place)
        pointer.place = place_somewhere(arena, (Base){.kind = BASE_UNKNOWN});
    if (use == ARGUMENT_BLOCK_READ || use == ARGUMENT_BLOCK_WRITTEN) {
        touch_block(reader, argument, pointer, size, use == ARGUMENT_BLOCK_WRITTEN);
        return;
    }
    if (use == ARGUMENT_STRING)
        pointer.place = place_moved(arena, pointer.place, NULL);
    if (use == ARGUMENT_FREED) {
        note_leak(reader, argument, pointer);
        pointer.place = place_somewhere(arena, pointer.place->base);
    }
    if (use != ARGUMENT_RESULT)
        touch_untyped(reader, argument, pointer, false);
    if (use != ARGUMENT_STRING)
        touch_untyped(reader, argument, pointer, true);
}

static bool is_written(ArgumentUse use)
{
    return use == ARGUMENT_BLOCK_WRITTEN || use >= ARGUMENT_RESULT;
}

/* `sizeof a[i]` has no value as a rule, since it cannot be written before the loop. Here it is only
 * compared with a type, so it needs no spelling. */
static Value read_size(Reader *reader, const Node *argument, Value value)
{
    Value size = convert(reader, value, argument->type, type_pointer_sized(true));
    if (!size.poly && node_is_unevaluated_sizeof(node_strip(argument)))
        size.poly = poly_atom(reader->arena, new_atom(reader, argument, argument->type));
    return size;
}

static void read_effect(Reader *reader, const Node *call, const LibraryEffect *effect)
{
    const Node *nodes[MAX_LIBRARY_ARGUMENTS] = {0};
    Value values[MAX_LIBRARY_ARGUMENTS] = {0}, size = {0};
    int count = 0;
    FOR_EACH_ITEM(argument, call->call.arguments) {
        nodes[count] = argument;
        values[count] = value_of(reader, argument);
        if (effect->arguments[count] == ARGUMENT_SIZE)
            size = read_size(reader, argument, values[count]);
        count++;
    }
    for (int writes = 0; writes <= 1; writes++)
        for (int i = 0; i < count; i++) {
            const ArgumentUse use = effect->arguments[i];
            if (use <= ARGUMENT_SIZE || is_written(use) != writes)
                continue;
            touch_argument(reader, nodes[i], values[i], size, use);
            if (writes)
                map_set(reader->arena, &reader->body->writing_calls, call, call);
        }
    /* memcpy() gives its first argument back. */
    if (call->type->kind == TYPE_POINTER && call->parent->kind != NODE_EXPRESSION_STATEMENT)
        note_leak(reader, nodes[0], values[0]);
    if (effect->may_set_errno)
        note_errno(reader, call);
    reader->body->is_straight = false;
    reader->range->work += effect->may_set_errno ? MATH_CALL_WORK : 2;
}

bool read_library_call(Reader *reader, const Node *call, Value *result)
{
    const CallKind kind = call_kind(call);
    const LibraryEffect *effect = kind ? NULL : library_effect(call);
    if (kind)
        *result = read_function_of_numbers(reader, call, kind);
    else if (effect)
        read_effect(reader, call, effect);
    return kind || effect;
}
