#include "analysis/copies/section.h"

#include "support/checked.h"

enum { MAX_MERGED = 512 };

typedef VEC(Section) Sections;

static const Section *push(Arena *arena, const Section *rest, Section section, uint32_t time)
{
    section.next = rest;
    section.time = time;
    return arena_copy(arena, &section, sizeof section);
}

const Section *sections_add(Arena *arena, const Section *rest, const Place *place, uint32_t time)
{
    if (place->is_vague || place->depth > MAX_RANK)
        return rest;
    Section section = {.path = place};
    for (const Place *step = place; step->outer; step = step->outer) {
        const Poly *index = poly_fold(arena, step->index, CONSTANT_NAMED);
        if (!step->field && !index)
            return rest;
        section.at[step->depth - 1] = (Interval){index, index, 1};
    }
    return push(arena, rest, section, time);
}

bool section_leads_to(const Section *section, const Place *place)
{
    if (place->depth < section->path->depth)
        return false;
    place = place_prefix(place, section->path->depth);
    for (const Place *step = section->path; step->outer; step = step->outer, place = place->outer)
        if (step->field != place->field)
            return false;
    return true;
}

const Section *sections_before(const Section *list, const Section *end, uint32_t time)
{
    while (list != end && list->time >= time)
        list = list->next;
    return list;
}

static bool is_at_least(const Poly *a, const Poly *b, int64_t slack)
{
    int64_t gap = 0;
    return poly_differ_by_constant(a, b, &gap) && gap + slack >= 0;
}

static bool intervals_equal(Interval a, Interval b)
{
    return !a.low ||
           (a.stride == b.stride && poly_equal(a.low, b.low) && poly_equal(a.high, b.high));
}

static bool plainly_holds(const Section *wide, const Section *narrow)
{
    if (!section_leads_to(wide, narrow->path) ||
        (wide->conditions && wide->conditions != narrow->conditions))
        return false;
    for (int d = 0; d < wide->path->depth; d++) {
        const Interval a = wide->at[d], b = narrow->at[d];
        if (!intervals_equal(a, b) &&
            !(a.stride == 1 && is_at_least(b.low, a.low, 0) && is_at_least(a.high, b.high, 0)))
            return false;
    }
    return true;
}

/* [a, b] and [b + 1, c] together hold [a, c], even if one of them is empty. */
static bool absorb(Arena *arena, Section *section, const Section *other)
{
    if (plainly_holds(section, other))
        return true;
    if (section->path->depth != other->path->depth || !section_leads_to(section, other->path))
        return false;
    int different = -1;
    for (int d = 0; d < section->path->depth; d++) {
        if (intervals_equal(section->at[d], other->at[d]))
            continue;
        if (different >= 0)
            return false;
        different = d;
    }
    if (different < 0)
        return false;
    Interval *own = &section->at[different];
    const Interval next = other->at[different];
    if (own->stride != 1 || next.stride != 1 || !is_at_least(own->high, next.low, 1) ||
        !is_at_least(next.low, own->high, -1))
        return false;
    own->high = next.high;
    section->conditions = assumptions_join(arena, section->conditions, other->conditions);
    return true;
}

static Sections merged(Arena *arena, const Section *list, const Section *end)
{
    Sections all = {0};
    for (; list != end && all.count < MAX_MERGED; list = list->next)
        VEC_PUSH(arena, all, *list);
    for (bool has_merged = true; has_merged;) {
        has_merged = false;
        for (size_t a = 0; a < all.count; a++)
            for (size_t b = 0; b < all.count && a < all.count; b++) {
                if (a == b || !absorb(arena, &all.items[a], &all.items[b]))
                    continue;
                all.items[b] = all.items[--all.count];
                has_merged = true;
            }
    }
    return all;
}

const Section *sections_common(Arena *arena, const Section *a, const Section *b, const Section *end,
                               uint32_t time)
{
    const Section *common = end;
    if (a == end || b == end)
        return end;
    const Sections first = merged(arena, a, end), second = merged(arena, b, end);
    FOR_EACH(const Section, one, first)
        FOR_EACH(const Section, other, second) {
            if (plainly_holds(one, other))
                common = push(arena, common, *other, time);
            else if (plainly_holds(other, one))
                common = push(arena, common, *one, time);
        }
    return common;
}

static void add_condition(Arena *arena, Section *section, const Poly *poly)
{
    int64_t number = 0;
    poly = poly_fold(arena, poly, CONSTANT_NAMED);
    if (!poly_is_constant(poly, &number) || number < 0)
        section->conditions = assumptions_add(arena, section->conditions, poly);
}

/* An interval that each iteration shifts by its own width sweeps out a longer one. */
static bool sweep(Arena *arena, Section *section, Interval *interval, const Range *range,
                  const Poly *bound, bool is_bound_reached)
{
    const Atom *index = range->index[FIRST];
    const Poly *slope = poly_coefficient(arena, interval->low, index);
    const Poly *shift = poly_fold(arena, poly_multiply(arena, slope, range->step), CONSTANT_NAMED);
    const Poly *width = poly_offset(arena, poly_subtract(arena, interval->high, interval->low), 1);
    int64_t step = 0, distance = 0, count = 0;
    if (interval->stride != 1 || !poly_is_invariant(shift) || !shift->count ||
        poly_mentions(width, index) || !range_fixed_step(arena, range, &step))
        return false;
    const bool rises = shift->terms[0].coefficient > 0;
    shift = poly_scale(arena, shift, rises ? 1 : -1);
    const bool has_gaps = poly_is_constant(width, &count) && count == 1 &&
                          poly_is_constant(shift, &distance) && distance > 1;
    if (has_gaps ? !rises && magnitude(step) > 1 && !is_bound_reached
                 : !is_at_least(width, shift, 0))
        return false;
    const Poly *last = has_gaps || is_bound_reached
                           ? bound
                           : poly_offset(arena, bound, step > 0 ? 1 - step : -1 - step);
    if (!has_gaps && !(poly_equal(width, shift) && poly_is_constant(width, &count))) {
        add_condition(
            arena, section,
            poly_scale(arena, poly_subtract(arena, bound, range->start), step > 0 ? 1 : -1));
        add_condition(arena, section, shift);
    }
    *interval = (Interval){
        poly_fold(arena, poly_substitute(arena, interval->low, index, rises ? range->start : last),
                  CONSTANT_NAMED),
        poly_fold(arena, poly_substitute(arena, interval->high, index, rises ? last : range->start),
                  CONSTANT_NAMED),
        has_gaps ? distance : 1};
    return interval->low && interval->high;
}

static bool widen_over(Arena *arena, Section *section, const Range *range, const Poly *bound)
{
    const Atom *index = range->index[FIRST];
    const int first_inner_id = range->index[SECOND]->id + 1;
    Interval *moving = NULL;
    for (Interval *each = section->at; each < section->at + section->path->depth; each++) {
        const bool moves = poly_mentions(each->low, index) || poly_mentions(each->high, index);
        if (poly_varies_from(each->low, first_inner_id) ||
            poly_varies_from(each->high, first_inner_id) || (moves && moving))
            return false;
        moving = moves ? each : moving;
    }
    /* A condition must hold in every iteration. */
    const Assumption *old = section->conditions;
    section->conditions = NULL;
    for (; old; old = old->next) {
        const Poly *least =
            poly_extreme_from(arena, old->poly, LEAST, index->id, &section->conditions);
        if (!least)
            return false;
        add_condition(arena, section, least);
    }
    if (moving)
        return sweep(arena, section, moving, range, bound, poly_mentions(bound, index));
    add_condition(
        arena, section,
        poly_scale(arena, poly_subtract(arena, bound, range->start), range->counts_up ? 1 : -1));
    return true;
}

const Section *sections_over(Arena *arena, const Section *list, const Section *end,
                             const Range *range, const Poly *bound, uint32_t time)
{
    const Section *result = end;
    if (!range->index[FIRST] || !range->start || !bound)
        return end;
    const Sections each_time = merged(arena, list, end);
    FOR_EACH(Section, section, each_time)
        if (widen_over(arena, section, range, bound))
            result = push(arena, result, *section, time);
    return result;
}

const Section *sections_at_end(Arena *arena, const Section *list, const Range *range)
{
    const Atom *index = range->index[FIRST];
    int64_t step = 0;
    const bool is_known = range_fixed_step(arena, range, &step) && magnitude(step) == 1;
    const Poly *last = !is_known ? NULL : range->counts_up ? range->high : range->low;
    const Section *result = NULL;
    const Sections each_time = merged(arena, list, NULL);
    FOR_EACH(Section, section, each_time) {
        bool is_fixed = true;
        for (Interval *each = section->at; each < section->at + section->path->depth; each++) {
            if (!each->low)
                continue;
            each->low = poly_substitute(arena, each->low, index, last);
            each->high = poly_substitute(arena, each->high, index, last);
            is_fixed &= each->low && each->high && !poly_varies_from(each->low, index->id) &&
                        !poly_varies_from(each->high, index->id);
        }
        const Assumption *old = section->conditions;
        section->conditions = NULL;
        for (; old && is_fixed; old = old->next) {
            const Poly *condition = poly_substitute(arena, old->poly, index, last);
            is_fixed = condition && !poly_varies_from(condition, index->id);
            add_condition(arena, section, condition);
        }
        if (is_fixed)
            result = push(arena, result, *section, 0);
    }
    return result;
}
