#include "analysis/copies/copy.h"

#include "analysis/assertions/trusted.h"
#include "analysis/copies/liveness.h"
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/memory/overlap.h"
#include "analysis/memory/pair.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

/* Each is compared with every other access. */
enum { MAX_SINGLE_ACCUMULATORS = 64 };

/* Gives false. */
static bool advise(Prover *prover, const char *format, ...) PRINTF_LIKE(2, 3);

static bool advise(Prover *prover, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_string(prover->analysis->arena, format, arguments);
    va_end(arguments);
    prover->advice = text;
    return false;
}

static void add_mention(Arena *arena, Copy *copy, Map *seen, Mention mention)
{
    if (map_get(seen, mention.node))
        return;
    map_set(arena, seen, mention.node, mention.node);
    VEC_PUSH(arena, copy->mentions, mention);
}

static bool find_mentions(Prover *prover, Base base, Copy *copy)
{
    Map seen = {0};
    if (find_leak(prover->analysis, prover->loop->body, base))
        return advise(prover, "the address of '%s' is stored or compared, so a copy would not do",
                      base_text(base));
    FOR_EACH(const BaseUse, use, prover->loop->body->base_uses) {
        if (base_key(use->base) != base_key(base))
            continue;
        const Symbol *named = variable_of(use->mention.node);
        if (use->mention.callee && (!named || named->storage < STORAGE_STATIC))
            return advise(prover, "a callee finds its own way to '%s', so it would not see a copy",
                          base_text(base));
        add_mention(prover->analysis->arena, copy, &seen, use->mention);
    }
    return true;
}

static bool include(Guard *guard, const Poly *subscript, const Poly **first, const Poly **last)
{
    Arena *arena = guard->arena;
    const Assumption *assumptions = NULL;
    const Poly **const ends[] = {[LEAST] = first, [GREATEST] = last};
    for (Extreme extreme = LEAST; extreme <= GREATEST; extreme++) {
        const Poly *end = poly_extreme(arena, subscript, extreme, &assumptions);
        *ends[extreme] = end && *ends[extreme] ? poly_extreme_of_both(arena, *ends[extreme], end,
                                                                      extreme, &assumptions)
                                               : end;
        if (!*ends[extreme])
            return false;
    }
    return guard_assumptions(guard, assumptions);
}

static bool guard_interval(Guard *guard, const Poly *first, const Poly *last)
{
    return guard_admit(guard, first) && guard_admit(guard, last) &&
           guard_not_negative(guard, poly_subtract(guard->arena, last, first));
}

/* A copy is never null, so neither may the original be: `if (counts) counts[k]++`. */
static bool guard_not_null(Guard *guard, const Atom *pointer)
{
    const Atom test = {-2 - pointer->id, .text = pointer->text, .type = type_basic(BASIC_INT),
                       .constancy = NOT_CONSTANT};
    return guard_zero(guard, poly_atom(guard->arena, arena_copy(guard->arena, &test, sizeof test)),
                      false);
}

/* Neither a pointer that the loop steps nor a table that is an array can be redirected. */
static bool can_be_redirected(Guard *guard, const Place *whole)
{
    const Atom *pointer = whole->base.pointer;
    return pointer->node && (pointer->place || !variable_of(pointer->node)) &&
           guard_admit_place(guard, whole);
}

static bool find_extent(Prover *prover, const Group *group, Copy *copy)
{
    Guard *guard = &prover->proof->guard;
    const Atom *pointer = group->base.pointer;
    Footprint *extent = &copy->extent;
    const bool has_rows = group->base.kind == BASE_ROWS;
    bool is_sure = false;
    *extent = (Footprint){.place = copy->place};
    if (!can_be_redirected(guard, copy->place))
        return false;
    FOR_EACH(const Access *const, access, group->accesses) {
        const Place *element = place_prefix((*access)->place, 1 + has_rows);
        if (element->is_vague || !guard_access(guard, *access) ||
            !include(guard, element->index, &extent->first, &extent->last) ||
            (has_rows &&
             !include(guard, element->outer->index, &extent->first_row, &extent->last_row)))
            return advise(prover, "a copy of '%s' for each thread would need its size",
                          pointer->text);
        is_sure |= (*access)->is_certain && (*access)->range == prover->loop->body->range;
    }
    return guard_interval(guard, extent->first, extent->last) &&
           (!has_rows || guard_interval(guard, extent->first_row, extent->last_row)) &&
           (is_sure || guard_not_null(guard, pointer));
}

/* GNU C lets an initializer give a variable more room than its type has. */
static bool is_open_ended(const Type *type)
{
    if (type->kind == TYPE_RECORD && type->record->fields.count)
        return is_open_ended(VEC_LAST(type->record->fields)->type);
    return type->lacks_length;
}

static bool can_be_copied(const Prover *prover, const Symbol *object)
{
    return !object->has_other_name && !is_open_ended(object->type) &&
           !(declares(prover->analysis, object) &&
             is_declared_in(object, prover->loop->body->tokens));
}

/* Where it is, and how the loop gets at it. */
static bool describe(Prover *prover, const Group *group, Copy *copy)
{
    const Symbol *object = group->base.object;
    if (!base_key(group->base) || (object && !can_be_copied(prover, object)))
        return false;
    copy->place = place_whole(prover->analysis->arena, group->accesses.items[0]->place);
    return find_mentions(prover, group->base, copy) && (object || find_extent(prover, group, copy));
}

static bool keep(Prover *prover, const Copy *copy, bool is_sound, size_t mark)
{
    if (is_sound)
        VEC_PUSH(prover->analysis->arena, prover->proof->copies, *copy);
    else
        prover->proof->guard.checks.count = mark;
    return is_sound;
}

/* What no iteration writes, such as a border that was set before the loop, can be copied in. */
static bool is_never_written(Prover *prover, const Group *group, const Access *read)
{
    FOR_EACH(const Access *const, write, group->accesses)
        if ((*write)->writes && test_pair(&prover->test, *write, read, NULL) != PAIR_APART)
            return false;
    return true;
}

/* Does each iteration surely write some part of it, the same each time? */
static bool is_rewritten(const Prover *prover, const Coverage *coverage)
{
    for (const Section *section = coverage->written; section; section = section->next) {
        bool moves = false;
        for (int d = 0; d < section->path->depth; d++)
            moves |= poly_mentions(section->at[d].low, prover->unit->index[FIRST]);
        if (!moves)
            return true;
    }
    return false;
}

/* The rows of a copy share no memory, so neither may those of the original. */
static bool guard_distinct_rows(Prover *prover, const Group *group)
{
    FOR_EACH(const Access *const, write, group->accesses)
        for (const Access *const *other = group->accesses.items; other <= write; other++)
            if ((*write)->writes && (*other)->writes &&
                (prover->test.budget-- <= 0 ||
                 !prove_rows_apart(&prover->test, &(Pair){.access = {*write, *other}})))
                return advise(prover, "a copy of '%s' would not do if two of its rows overlap",
                              base_text(group->base));
    return true;
}

static bool is_scratch(Prover *prover, const Group *group, Copy *copy)
{
    Analysis *analysis = prover->analysis;
    const Body *body = prover->loop->body;
    Guard *guard = &prover->proof->guard;
    const Symbol *object = group->base.object;
    /* An array that is only written is a result. */
    if (!group->is_read && !(object && object->type->kind != TYPE_ARRAY))
        return false;
    const Coverage coverage = find_coverage(analysis, body, prover->unit, group->base, guard, true);
    if (coverage.is_incomplete || (coverage.uncovered.count && !is_rewritten(prover, &coverage)))
        return false;
    prover->is_nearly_scratch = group->accesses.items[0]->writes;
    FOR_EACH(const Access *const, read, coverage.uncovered)
        if (!object || !is_never_written(prover, group, *read))
            return prover->is_nearly_scratch &&
                   advise(
                       prover,
                       "it would be scratch if each iteration surely wrote '%s' before reading it",
                       print_excerpt(unit_of(analysis, (*read)->callee), (*read)->node));
    copy->needs_old_values = coverage.uncovered.count > 0;
    if (!describe(prover, group, copy) ||
        (group->base.kind == BASE_ROWS && !guard_distinct_rows(prover, group)))
        return false;
    copy->is_wanted_afterwards = !object || is_needed_after(analysis, prover->loop, object);
    if (!copy->is_wanted_afterwards)
        return true;
    prover->proof->needs_iterations = true;
    return last_iteration_covers(analysis, body, prover->unit, group->base, &coverage, guard) ||
           advise(prover,
                  "'%s' may be read after the loop, and the last iteration may not write all that "
                  "the others do",
                  base_text(group->base));
}

bool copy_scratch(Prover *prover, const Group *group)
{
    const size_t mark = prover->proof->guard.checks.count;
    Copy copy = {0};
    return keep(prover, &copy, base_key(group->base) && is_scratch(prover, group, &copy), mark);
}

bool copy_rehearsed(Prover *prover, Base base, const Poly *last)
{
    Analysis *analysis = prover->analysis;
    Guard *guard = &prover->proof->guard;
    const size_t mark = guard->checks.count;
    if (base.object ? !can_be_copied(prover, base.object) : !last)
        return false;
    Copy copy = {.place = base.object ? place_of_object(guard->arena, base.object, base.is_hidden)
                                      : place_of_pointee(guard->arena, base.pointer),
                 .is_wanted_afterwards =
                     !base.object || is_needed_after(analysis, prover->loop, base.object)};
    if (!base.object) {
        copy.place = place_whole(guard->arena, copy.place);
        copy.extent = (Footprint){copy.place, poly_constant(guard->arena, 0), .last = last};
    }
    prover->proof->needs_iterations = true;
    return keep(prover, &copy,
                find_mentions(prover, base, &copy) && copy.mentions.count &&
                    (base.object || can_be_redirected(guard, copy.place)),
                mark);
}

bool copy_asserted(Prover *prover, const Group *group)
{
    const size_t mark = prover->proof->guard.checks.count;
    const Assertion *vouched =
        base_key(group->base) && !group->base.is_hidden
            ? find_assertion(prover->loop, ASSERT_PRIVATE, base_text(group->base))
            : NULL;
    Copy copy = {0};
    if (!keep(prover, &copy, vouched && describe(prover, group, &copy), mark))
        return false;
    rest_on(prover->analysis->arena, &prover->test.assertions, vouched);
    return true;
}

/* Every access to the place, or with NULL to the base, is part of an update with one operator. */
static bool find_updates(Prover *prover, const Group *group, const Place *place, Copy *copy)
{
    Arena *arena = prover->analysis->arena;
    const Body *body = prover->loop->body;
    Map is_in_update = {0}, seen = {0};
    for (int writes = 1; writes >= 0; writes--)
        FOR_EACH(const Event, event, body->events) {
            const Access *access =
                event->kind == EVENT_ACCESS ? &body->accesses.items[event->access] : NULL;
            if (!access || access->writes != writes ||
                !base_equal(access->place->base, group->base) ||
                (place && !place_equal(place, access->place)))
                continue;
            const Node *node = event->where.node;
            if (access->is_untyped || access->place->is_vague || (place && event->where.callee) ||
                !type_same(access->place->type, node->type))
                return false;
            const Reduction reduction = writes ? read_memory_update(prover->analysis, prover->loop,
                                                                    event->where, &is_in_update)
                                               : copy->reduction;
            if (!reduction || !map_get(&is_in_update, node) ||
                (copy->reduction &&
                 (reduction != copy->reduction || !type_same(copy->number, node->type))))
                return false;
            copy->reduction = reduction;
            copy->number = type_unqualified(node->type);
            if (place)
                add_mention(arena, copy, &seen, event->where);
        }
    return copy->reduction != REDUCE_NONE;
}

static bool may_regroup(Prover *prover, const Copy *copy, bool is_one_number, const char *name)
{
    const AnalysisOptions *options = &prover->analysis->options;
    if (copy->number->kind != TYPE_FLOATING || options->may_reorder_floats)
        return true;
    if (is_one_number && options->may_regroup_floats)
        return prover->proof->needs_order = true;
    prover->proof->keeps_bits = true;
    return advise(prover,
                  "accumulating '%s' in another order could change its bits; --fp=fast allows that",
                  name);
}

/* With `c[i][j] += ...` in a loop over k, all of c would be copied for the sake of one row. */
static bool uses_many_rows(const Group *group)
{
    FOR_EACH(const Access *const, access, group->accesses)
        for (const Place *step = (*access)->place; step->outer; step = step->outer) {
            int64_t number = 0;
            if (step->depth == 1 && !step->field && step != (*access)->place &&
                poly_is_invariant(step->index) && !poly_is_constant(step->index, &number))
                return false;
        }
    return true;
}

/* Of the variable, or of what the pointer or a row leads to. */
static const Type *element_type(const Group *group)
{
    const BaseKind kind = group->base.kind;
    return place_prefix(group->accesses.items[0]->place, kind == BASE_OBJECT ? 0
                                                         : kind == BASE_ROWS ? 2
                                                                             : 1)
        ->type;
}

bool copy_accumulators(Prover *prover, const Group *group)
{
    const size_t mark = prover->proof->guard.checks.count;
    Copy copy = {0};
    return keep(prover, &copy,
                uses_many_rows(group) && find_updates(prover, group, NULL, &copy) &&
                    is_made_of(element_type(group), copy.number) &&
                    may_regroup(prover, &copy, false, base_text(group->base)) &&
                    describe(prover, group, &copy),
                mark);
}

/* The accumulator is read and written even if no iteration would have. */
static bool guard_place_exists(Guard *guard, const Group *group, const Place *place)
{
    bool is_declared = place->base.object != NULL;
    for (const Place *step = place; step->outer; step = step->outer) {
        int64_t index = 0;
        is_declared &=
            step->field ||
            (step->outer->type &&
             poly_is_constant(poly_fold(guard->arena, step->index, CONSTANT_NAMED), &index) &&
             index >= 0 && index < step->outer->type->length);
    }
    const size_t mark = guard->checks.count;
    FOR_EACH(const Access *const, access, group->accesses) {
        if (place_equal((*access)->place, place) && guard_access(guard, *access) &&
            (is_declared ||
             ((*access)->is_certain && (*access)->range && guard_runs(guard, (*access)->range))))
            return guard_admit_place(guard, place);
        guard->checks.count = mark;
    }
    return false;
}

static bool is_touched_otherwise(Prover *prover, const Group *group, const Place *place)
{
    FOR_EACH(const Access *const, update, group->accesses) {
        if (!(*update)->writes || !place_equal((*update)->place, place))
            continue;
        if (!guard_access(&prover->proof->guard, *update))
            return true;
        /* The copy is stored whatever the conditions and the loops round the update. */
        const Access always = {place, (*update)->node, .writes = true};
        FOR_EACH(const Access *const, other, group->accesses)
            if (!place_equal((*other)->place, place) &&
                test_pair(&prover->test, &always, *other, NULL) != PAIR_APART)
                return true;
    }
    return false;
}

static bool is_plain_lvalue(const Body *body, const Copy *copy)
{
    FOR_EACH(const Mention, mention, copy->mentions)
        if (has_effects(body, mention->node) ||
            (mention->node->field && mention->node->field->is_bit_field))
            return false;
    return true;
}

bool copy_one_accumulator(Prover *prover, const Group *group, const Place *place)
{
    Guard *guard = &prover->proof->guard;
    const size_t mark = guard->checks.count;
    Copy copy = {.place = place};
    return keep(prover, &copy,
                prover->proof->copies.count < MAX_SINGLE_ACCUMULATORS && place->outer &&
                    place_is_invariant(place) && find_updates(prover, group, place, &copy) &&
                    is_plain_lvalue(prover->loop->body, &copy) &&
                    !is_touched_otherwise(prover, group, place) &&
                    guard_place_exists(guard, group, place) &&
                    may_regroup(prover, &copy, true, place_text(guard->arena, place, poly_text)),
                mark);
}
