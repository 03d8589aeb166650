/* Records what is read and written. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/memory/rows.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

/* The pairs of accesses are compared, so their number is bounded. */
enum { MAX_ACCESSES = 3000 };

void note_base(Reader *reader, Base base, const Node *node)
{
    VEC_PUSH(reader->arena, reader->body->base_uses, (BaseUse){base, here(reader, node), false});
}

void note_leak(Reader *reader, const Node *node, Value pointer)
{
    const Base base = pointer.place ? pointer.place->base : (Base){.kind = BASE_UNKNOWN};
    const Type *type = node ? node->type : NULL;

    if (type && (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY) &&
        base.kind != BASE_PRIVATE && !is_null_constant(node))
        VEC_PUSH(reader->arena, reader->body->base_uses, (BaseUse){base, here(reader, node), true});
}

static bool is_repeat(const Access *old, const Access *access)
{
    return !old->moves_row && old->writes == access->writes && old->range == access->range &&
           place_equal(old->place, access->place) && old->assumptions == access->assumptions &&
           old->facts == access->facts && old->is_untyped == access->is_untyped &&
           old->names_scalar == access->names_scalar &&
           old->node->type->kind == access->node->type->kind;
}

/* The call in the loop's own text that is being read; NULL outside any. */
static const Node *outermost_call(const Reader *reader)
{
    const Frame *frame = reader->frame;
    while (frame && frame->caller)
        frame = frame->caller;
    return frame ? frame->call : NULL;
}

static void add_access(Reader *reader, Access access)
{
    Body *body = reader->body;
    /* The table only suggests a candidate, so it need not follow roll_back(). */
    const uintptr_t hash =
        place_hash(access.place) + (uintptr_t)access.range + (uintptr_t)access.facts;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only a key, and never null
    const void *key = (const void *)(hash << 2 | (uintptr_t)access.writes << 1 | 1);
    uint32_t *number = map_get(&reader->access_by_hash, key);
    if (!number) {
        number = ARENA_NEW(reader->arena, uint32_t);
        map_set(reader->arena, &reader->access_by_hash, key, number);
    }
    if (*number >= body->accesses.count || !is_repeat(&body->accesses.items[*number], &access)) {
        if (body->accesses.count == MAX_ACCESSES)
            obstruct(reader, access.node, "it has more than %d different accesses", MAX_ACCESSES);
        *number = (uint32_t)body->accesses.count;
        VEC_PUSH(reader->arena, body->accesses, access);
    }
    body->accesses.items[*number].is_certain |= access.is_certain;
    VEC_PUSH(reader->arena, body->events,
             (Event){EVENT_ACCESS, *number,
                     .is_sure_in_arm = reader->condition_count == 1 && !may_have_jumped(reader),
                     .where = here(reader, access.node),
                     .origin = reader->frame ? outermost_call(reader) : access.node,
                     .notes = current_notes(reader)});
}

static void note_writing_calls(Reader *reader)
{
    const Node *call = outermost_call(reader);
    if (call)
        map_set(reader->arena, &reader->body->writing_calls, call, call);
}

/* No search of the loop's text would find this write, so what was assumed may be wrong. */
static void note_unstable(Reader *reader, const Symbol *variable)
{
    Knowledge *known = reader->known;
    FOR_EACH(const Symbol *const, unstable, known->unstable)
        if (*unstable == variable)
            return;
    VEC_PUSH(reader->arena, known->unstable, variable);
    known->has_learnt |= type_is_integer(variable->type) || variable->type->kind == TYPE_POINTER;
}

static void record(Reader *reader, Access access)
{
    const Symbol *object = access.place->base.object;
    if (access.writes && object && is_scalar_type(object->type) &&
        (reader->frame || !access.names_scalar)) {
        note_unstable(reader, object);
        assign_variable(reader, object, (Value){0});
    }
    if (access.writes)
        note_writing_calls(reader);
    if (leaves_its_row(access.place, is_certain(reader) ? reader->range : NULL))
        access.place = place_somewhere(reader->arena, access.place->base);
    /* Even a trial must know what the loads in the loop's own text rest on. */
    Notes *notes = reader->frame ? current_notes(reader) : &reader->body->notes;
    if (notes && !access.is_untyped)
        map_set(reader->arena, &notes->place_of_node, access.node, access.place);
    access.callee = current_callee(reader);
    access.range = reader->range->depth >= 0 ? reader->range : NULL;
    access.facts = reader->facts;
    access.is_certain = is_certain(reader);
    reader->range->work += !access.names_scalar;
    add_access(reader, access);
}

static bool has_volatile_part(const Type *type)
{
    type = innermost_element(type);
    if (type->kind == TYPE_RECORD)
        FOR_EACH(Field *const, field, type->record->fields)
            if ((*field)->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC))
                return true;
    return type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC);
}

static bool is_named_scalar(const Node *node)
{
    return node->kind == NODE_IDENTIFIER && is_scalar_type(node->type);
}

static void touch(Reader *reader, const Node *node, Value location, bool writes)
{
    if (reader->body->obstacle)
        return;
    if (has_volatile_part(node->type))
        obstruct(reader, node, "'%s' is volatile or atomic, so the order of its accesses matters",
                 print_excerpt(reader->file->unit, node));
    const Type *type = node->type;
    reader->body->is_straight &=
        type->kind == TYPE_POINTER || (type_is_real(type) && type_size(type) <= 8);
    const bool names_scalar = is_named_scalar(node);
    if (location.place->base.kind == BASE_PRIVATE) {
        reader->body->is_straight &= names_scalar;
        reader->range->work += !names_scalar;
        if (writes && !names_scalar)
            note_writing_calls(reader); /* perhaps a local array of the caller */
        if (writes && !names_scalar && reader->known->omissions)
            record(reader, (Access){location.place, node, .writes = true});
        return;
    }
    const Symbol *variable = names_scalar ? location.place->base.object : NULL;
    if (variable)
        VEC_PUSH(reader->arena, reader->scalars,
                 (ScalarMention){node, variable, writes, .is_in_callee = reader->frame != NULL});
    if (!variable || variable->storage >= STORAGE_STATIC || is_exposed(reader->analysis, variable))
        record(reader, (Access){location.place, node, .assumptions = location.assumptions,
                                .writes = writes, .names_scalar = names_scalar});
}

void touch_untyped(Reader *reader, const Node *pointer, Value location, bool writes)
{
    if (writes)
        note_writing_calls(reader);
    if ((location.place->base.kind != BASE_PRIVATE || (writes && reader->known->omissions)) &&
        !reader->body->obstacle)
        record(reader, (Access){location.place, pointer, .assumptions = location.assumptions,
                                .writes = writes, .is_untyped = true});
}

/* A variable's own fields are always there to be read; anything behind a subscript may not be. */
static bool may_be_absent(const Place *place)
{
    int64_t index = 0;
    for (; place->outer; place = place->outer)
        if (!place->field && !(poly_is_constant(place->index, &index) && place->outer->type &&
                               index >= 0 && index < place->outer->type->length))
            return true;
    return place->is_vague;
}

/* In `if (use) w = q;  for (...) if (use) ... w[i]`, a guard must not look at w. */
static bool may_be_unset(const Reader *reader, const Node *node)
{
    return is_named_scalar(node) && !reader->frame && node->symbol && !node->symbol->initializer &&
           !is_exposed(reader->analysis, node->symbol) &&
           !is_set_before(reader->analysis, node, reader->loop);
}

/* The variable whose binding stands for the lvalue, or NULL. */
static const Symbol *variable_at(const Reader *reader, const Node *node, const Place *place)
{
    if (is_named_scalar(node) && node->symbol)
        return home_symbol(reader, node->symbol);
    return place_scalar(place);
}

static Value noted(const Reader *reader, const Node *node, Value value)
{
    Notes *notes = current_notes(reader);
    if (notes && poly_follows_indices(value.poly)) {
        const ClosedForm form = {value.poly, value.assumptions};
        map_set(reader->arena, &notes->closed_form_of_node, node,
                arena_copy(reader->arena, &form, sizeof form));
    }
    return value;
}

Value load(Reader *reader, const Node *node, Value location)
{
    node = node_strip(node);
    const Place *place = location.place;
    if (node->type->kind == TYPE_ARRAY) {
        const Type *array =
            place->type && place->type->kind == TYPE_ARRAY ? place->type : node->type;
        location.place =
            place_element(reader->arena, place, poly_constant(reader->arena, 0), array->base);
        return location;
    }
    touch(reader, node, location, false);
    const Symbol *variable = variable_at(reader, node, place);
    const TurningPointer *turning = turning_pointer_at(reader, place);
    const Value *bound = variable && !turning ? name_unknown_integer(reader, variable) : NULL;
    if (bound)
        return noted(reader, node, *bound);
    /* Memory at an invariant address is taken to hold an invariant value, until body.c or the
     * dependence test finds an iteration that writes it. */
    const bool changes = is_changing(reader, place);
    /* An atom cannot carry assumptions, but the row of a table can. */
    const bool is_row = node->type->kind == TYPE_POINTER && !place_is_invariant(place);
    const bool has_source = !place->is_vague && (is_row || !location.assumptions) &&
                            node->type->kind == place->type->kind;
    const Value loaded = {.source = has_source ? place : NULL,
                          .assumptions = has_source ? location.assumptions : NULL,
                          .is_invariant = location.is_invariant && !changes,
                          .constancy = NOT_CONSTANT,
                          .may_trap = location.may_trap || may_be_absent(place) ||
                                      may_be_unset(reader, node)};
    return turning ? load_turning(reader, node, turning, loaded) : loaded;
}

void store(Reader *reader, const Node *node, Value location, Value value)
{
    node = node_strip(node);
    const size_t first_new = reader->body->accesses.count;
    touch(reader, node, location, true);
    if (first_new < reader->body->accesses.count)
        VEC_LAST(reader->body->accesses).moves_row =
            note_moved_row(reader, location.place, value.place);
    if (store_turning(reader, node, location.place, value))
        return;
    const Symbol *variable =
        reader->body->obstacle ? NULL : variable_at(reader, node, location.place);
    if (variable)
        assign_variable(reader, variable, value);
    if (node->type->kind == TYPE_POINTER &&
        (!variable || is_exposed(reader->analysis, variable) ||
         (!is_private(reader, variable) &&
          is_live_after(reader->analysis, variable, reader->loop))))
        note_leak(reader, node, value);
}
