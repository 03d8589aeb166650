#include "analysis/copies/within.h"

#include "analysis/scalars/usage.h"

enum { MAX_CANDIDATES = 48, MAX_SUBTRACTED = 8, WHOLE = -1 };

typedef struct {
    Containment *containment;
    Arena *arena; /* scratch */

    const Place *place;
    const Poly *subscripts[MAX_RANK];
    System system; /* what is known where the access is made */
    int count;
    const Section *candidates[MAX_CANDIDATES];
} Query;

static bool is_implied(Query *query, const Poly *poly)
{
    int64_t number = 0;
    if (poly_is_constant(poly, &number))
        return number >= 0;
    return query->containment->budget-- > 0 && system_implies(&query->system, poly);
}

/* A check such as n <= 1 would only say that the loop is not worth threads. */
static bool is_worth_checking(Query *query, const Poly *poly)
{
    const Poly *now = poly_fold(query->arena, poly, CONSTANT_OVERRIDABLE);
    int64_t number = 0;
    return now &&
           (poly_is_constant(now, &number) ||
            !poly_is_zero(poly_positive_part(query->arena, poly))) &&
           system_allows(&query->system, poly);
}

/* poly >= 0 at the access. If `needed` is not NULL, that may be left to checks added to it. */
static bool holds(Query *query, const Poly *poly, const Assumption **needed)
{
    if (!poly || is_implied(query, poly))
        return poly != NULL;
    const Assumption *enough = NULL, *list = needed ? *needed : NULL;
    if (!assume(query->arena, poly, &enough))
        return false;
    for (; enough; enough = enough->next) {
        if (is_implied(query, enough->poly))
            continue;
        if (!needed || !is_worth_checking(query, enough->poly))
            return false;
        list = assumptions_add(query->arena, list, enough->poly);
    }
    if (needed)
        *needed = list;
    return true;
}

static bool conditions_hold(Query *query, const Section *section, const Assumption **needed)
{
    for (const Assumption *condition = section->conditions; condition; condition = condition->next)
        if (!holds(query, condition->poly, needed))
            return false;
    return true;
}

static const Poly *with_trips(Arena *arena, const Atom *atom, const void *closure)
{
    (void)closure;
    const Range *range = atom->range;
    return range && range->trip
               ? poly_add(arena, range->start,
                          poly_multiply(arena, range->step, poly_atom(arena, range->trip)))
               : NULL;
}

static bool is_on_stride(const Query *query, Interval interval, const Poly *subscript)
{
    Arena *arena = query->arena;
    if (interval.stride == 1)
        return true;
    const Poly *offset =
        poly_map(arena, poly_subtract(arena, subscript, interval.low), with_trips, NULL);
    return poly_divide_exactly(arena, poly_fold(arena, offset, CONSTANT_NAMED), interval.stride) !=
           NULL;
}

/* The length of that dimension of a variable, as its declaration writes it. */
static const Node *written_length(const Query *query, int dimension)
{
    const Symbol *object = query->place->base.object;
    if (!object || !declares(query->containment->analysis, object) || !object->declarations.count ||
        VEC_LAST(object->declarations)->kind != NODE_DECLARATION)
        return NULL;
    FOR_EACH_ITEM(item, VEC_LAST(object->declarations)->declaration.declarators) {
        const Node *part =
            item->symbol == object ? declarator_name(item->init_declarator.declarator) : NULL;
        for (int d = 0; part && d <= dimension; d++)
            part = part->parent->kind == NODE_ARRAY_DECLARATOR ? part->parent : NULL;
        if (part)
            return part->array_declarator.length;
    }
    return NULL;
}

/* Any subscript at all lies in an interval that spans its dimension, in every build. */
static bool spans_dimension(const Query *query, Interval interval, int dimension)
{
    const Node *length = written_length(query, dimension);
    if (!length || interval.stride != 1 || !poly_is_zero(interval.low))
        return false;
    const Unit *unit = query->containment->analysis->unit;
    const NamedConstant *constant = unit_named_constant(unit, length);
    const Poly *count = poly_offset(query->arena, interval.high, 1);
    int64_t number = 0;
    if (!poly_is_constant(poly_fold(query->arena, count, CONSTANT_OVERRIDABLE), &number) ||
        number != place_prefix(query->place, dimension)->type->length)
        return false;
    if (!constant || !constant->is_overridable)
        return (constant || length->kind == NODE_NUMBER) && poly_is_constant(count, &number);
    return count->count == 1 && count->terms[0].degree == 1 && count->terms[0].atoms[0]->text &&
           count->terms[0].atoms[0]->setting == constant->name;
}

static bool is_above(Query *query, const Poly *a, const Poly *b, const Assumption **needed)
{
    return holds(query, poly_subtract(query->arena, a, b), needed);
}

/* In all dimensions but `spared`. */
static bool is_in_section(Query *query, const Section *section, int spared,
                          const Assumption **needed)
{
    for (int d = 0; d < section->path->depth; d++) {
        const Interval interval = section->at[d];
        const Poly *subscript = query->subscripts[d];
        if (d == spared || !interval.low ||
            (poly_equal(interval.low, subscript) && poly_equal(interval.high, subscript)) ||
            spans_dimension(query, interval, d))
            continue;
        const Assumption **may_need = poly_equal(interval.low, interval.high) ? NULL : needed;
        if (!is_on_stride(query, interval, subscript) ||
            !is_above(query, subscript, interval.low, may_need) ||
            !is_above(query, interval.high, subscript, may_need))
            return false;
    }
    return conditions_hold(query, section, needed);
}

static int count_assumptions(const Assumption *list)
{
    return list ? 1 + count_assumptions(list->next) : 0;
}

/* The best way so far to cover the access. */
typedef struct {
    bool is_found;
    const Assumption *needed;
} Cover;

static void offer(Cover *best, const Assumption *needed)
{
    int64_t slack = 0;
    const int count = count_assumptions(needed), best_count = count_assumptions(best->needed);
    const bool is_weaker = count == best_count && needed &&
                           poly_differ_by_constant(needed->poly, best->needed->poly, &slack) &&
                           slack > 0;
    if (!best->is_found || count < best_count || is_weaker)
        *best = (Cover){true, needed};
}

typedef struct {
    Interval interval;
    const Assumption *needed;
    bool is_used;
} Link;

static bool is_symbolic(const Poly *poly)
{
    int64_t number = 0;
    return !poly_is_constant(poly, &number);
}

/* Follows intervals that join on to the chain from `low` up to the link. */
static void follow_chain(Query *query, Link *links, int count, Link *last, Interval chain,
                         int dimension, const Assumption *needed, bool may_assume, Cover *best)
{
    const Poly *subscript = query->subscripts[dimension];
    last->is_used = true;
    needed = assumptions_join(query->arena, needed, last->needed);
    chain.high = last->interval.high;
    const Assumption *all = needed;
    const Assumption **may_need = may_assume && !poly_equal(chain.low, chain.high) ? &all : NULL;
    if (is_above(query, subscript, chain.low, may_need) &&
        is_above(query, chain.high, subscript, may_need))
        offer(best, all);
    for (Link *next = links; next < links + count && (!best->is_found || best->needed); next++) {
        /* Two names for one size, as in w[1 .. m - 1] and w[n], may be left to a check. */
        const Poly *overlap =
            next->is_used
                ? NULL
                : poly_offset(query->arena,
                              poly_subtract(query->arena, chain.high, next->interval.low), 1);
        int64_t number = 0;
        all = needed;
        if (poly_is_constant(overlap, &number)
                ? number >= 0
                : is_symbolic(chain.high) && is_symbolic(next->interval.low) &&
                      holds(query, overlap, may_assume ? &all : NULL))
            follow_chain(query, links, count, next, chain, dimension, all, may_assume, best);
    }
}

/* w[0], w[1 .. n - 1] and w[n] hold w[0 .. n]. */
static void cover_by_chains(Query *query, int dimension, bool may_assume, Cover *best)
{
    Link links[MAX_CANDIDATES];
    int count = 0;
    for (int i = 0; i < query->count; i++) {
        const Section *section = query->candidates[i];
        const Assumption *needed = NULL;
        if (dimension < section->path->depth && section->at[dimension].stride == 1 &&
            is_in_section(query, section, dimension, may_assume ? &needed : NULL))
            links[count++] = (Link){section->at[dimension], needed, false};
    }
    for (int start = 0; start < count && count > 1 && (!best->is_found || best->needed); start++) {
        for (int i = 0; i < count; i++)
            links[i].is_used = false;
        follow_chain(query, links, count, &links[start], links[start].interval, dimension, NULL,
                     may_assume, best);
    }
}

/* The general case: outside one section, the access must lie in the others. */
static bool is_in_union(Query *query, int first)
{
    System *system = &query->system;
    Arena *arena = query->arena;
    if (query->containment->budget-- <= 0)
        return false;
    if (!system_may_hold(system))
        return true;
    if (first == query->count)
        return false;
    const Section *section = query->candidates[first];
    const Assumption *sides = section->conditions;
    for (int d = 0; d < section->path->depth; d++) {
        const Interval interval = section->at[d];
        if (interval.low &&
            (!query->subscripts[d] || !is_on_stride(query, interval, query->subscripts[d])))
            return is_in_union(query, first + 1);
        if (!interval.low)
            continue;
        sides =
            assumptions_add(arena, sides, poly_subtract(arena, query->subscripts[d], interval.low));
        sides = assumptions_add(arena, sides,
                                poly_subtract(arena, interval.high, query->subscripts[d]));
    }
    const size_t mark = system->constraints.count;
    bool is_covered = true;
    for (; sides && is_covered; sides = sides->next) {
        const size_t inside = system->constraints.count;
        system_add_not_negative(system, poly_offset(arena, poly_scale(arena, sides->poly, -1), -1));
        is_covered = sides->poly && is_in_union(query, first + 1);
        system->constraints.count = inside;
        system_add_not_negative(system, sides->poly);
    }
    system->constraints.count = mark;
    return is_covered;
}

static bool plainly_misses(const Query *query, const Section *section)
{
    for (int d = 0; d < section->path->depth; d++) {
        int64_t gap = 0;
        const Interval interval = section->at[d];
        if ((poly_differ_by_constant(query->subscripts[d], interval.low, &gap) && gap < 0) ||
            (poly_differ_by_constant(query->subscripts[d], interval.high, &gap) && gap > 0))
            return true;
    }
    return false;
}

static Cover find_cover(Query *query, bool may_assume)
{
    Cover best = {0};
    for (int i = 0; i < query->count && (!best.is_found || best.needed); i++) {
        const Assumption *needed = NULL;
        if (is_in_section(query, query->candidates[i], WHOLE, may_assume ? &needed : NULL))
            offer(&best, needed);
    }
    for (int d = 0; d < query->place->depth && d < MAX_RANK && (!best.is_found || best.needed); d++)
        if (query->subscripts[d] && query->count > 1)
            cover_by_chains(query, d, may_assume, &best);
    return best;
}

static bool is_place_within(Query *query, const Place *place, const Section *sections,
                            bool may_add_checks);

/* A struct that is read whole may have been written field by field. */
static bool are_fields_within(Query *query, const Place *place, const Section *sections,
                              bool may_add_checks)
{
    const Record *record =
        place->type && place->type->kind == TYPE_RECORD ? place->type->record : NULL;
    if (!record || record->is_union || place->depth >= MAX_RANK || !record->fields.count)
        return false;
    FOR_EACH(Field *const, field, record->fields)
        if (!is_place_within(query, place_field(query->arena, place, *field), sections,
                             may_add_checks))
            return false;
    return true;
}

static bool is_place_within(Query *query, const Place *place, const Section *sections,
                            bool may_add_checks)
{
    query->place = place;
    query->count = 0;
    for (const Place *step = place_prefix(place, MAX_RANK); step->outer; step = step->outer) {
        query->subscripts[step->depth - 1] = poly_fold(query->arena, step->index, CONSTANT_NAMED);
        system_add_value_bounds(&query->system, step->index, FIRST);
    }
    for (const Section *each = sections; each && query->count < MAX_CANDIDATES; each = each->next)
        if (section_leads_to(each, place) && !plainly_misses(query, each))
            query->candidates[query->count++] = each;
    if (find_cover(query, false).is_found ||
        (query->count > 1 && query->count <= MAX_SUBTRACTED && is_in_union(query, 0)))
        return true;
    const Cover cover = may_add_checks ? find_cover(query, true) : (Cover){0};
    return cover.is_found ? guard_assumptions(query->containment->guard, cover.needed)
                          : are_fields_within(query, place, sections, may_add_checks);
}

bool is_within(Containment *containment, const Access *access, const Section *sections,
               bool may_add_checks)
{
    if (!sections)
        return false;
    Arena scratch = {0};
    Query query = {containment, &scratch, .system = {.arena = &scratch, .trusted = CONSTANT_NAMED}};
    system_add_checks(&query.system, containment->guard);
    system_add_bounds(&query.system, access->range, FIRST);
    for (const Assumption *fact = access->facts; fact; fact = fact->next)
        system_add_not_negative(&query.system, fact->poly);
    const bool is_covered = is_place_within(&query, access->place, sections, may_add_checks);
    arena_free(&scratch);
    return is_covered;
}
