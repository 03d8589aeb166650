#include "analysis/copies/copy.h"

#include "analysis/assertions/trusted.h"
#include "analysis/copies/liveness.h"
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/memory/overlap.h"
#include "analysis/memory/pair.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

bool advise(Prover *prover, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_string(prover->analysis->arena, format, arguments);
    va_end(arguments);
    prover->advice = text;
    return false;
}

void add_copy_mention(Arena *arena, Copy *copy, Map *seen, Mention mention)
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
        add_copy_mention(prover->analysis->arena, copy, &seen, use->mention);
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

bool describe_copy(Prover *prover, const Group *group, Copy *copy)
{
    const Symbol *object = group->base.object;
    if (!base_key(group->base) || (object && !can_be_copied(prover, object)))
        return false;
    copy->place = place_whole(prover->analysis->arena, group->accesses.items[0]->place);
    return find_mentions(prover, group->base, copy) && (object || find_extent(prover, group, copy));
}

bool keep_copy(Prover *prover, const Copy *copy, bool is_sound, size_t mark)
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
    if (!describe_copy(prover, group, copy) ||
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
    return keep_copy(prover, &copy, base_key(group->base) && is_scratch(prover, group, &copy),
                     mark);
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
    return keep_copy(prover, &copy,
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
    if (!keep_copy(prover, &copy, vouched && describe_copy(prover, group, &copy), mark))
        return false;
    rest_on(prover->analysis->arena, &prover->test.assertions, vouched);
    return true;
}
