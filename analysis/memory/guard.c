#include "analysis/memory/guard.h"

/* More would be unreadable, and would take as long as a short loop. */
enum { MAX_CHECKS = 64 };

Guard guard_new(const Unit *unit)
{
    return (Guard){.unit = unit, .arena = unit->context->arena};
}

Guard guard_copy(const Guard *guard)
{
    Guard copy = guard_new(guard->unit);
    FOR_EACH(const Check, check, guard->checks)
        VEC_PUSH(copy.arena, copy.checks, *check);
    return copy;
}

static bool add(Guard *guard, Check check)
{
    FOR_EACH(const Check, old, guard->checks)
        if (old->kind == check.kind && poly_equal(old->poly, check.poly) &&
            (!check.other || poly_equal(old->other, check.other)))
            return true;
    if (guard->checks.count == MAX_CHECKS)
        return false;
    check.poly = poly_copy(guard->arena, check.poly);
    check.other = poly_copy(guard->arena, check.other);
    VEC_PUSH(guard->arena, guard->checks, check);
    return true;
}

/* The two have the same atoms, so the later is as safe as the earlier in the earlier's place. */
static bool strengthen(Check *earlier, const Check *later)
{
    int64_t slack = 0;
    if (earlier->kind != CHECK_NOT_NEGATIVE || later->kind != CHECK_NOT_NEGATIVE ||
        !poly_differ_by_constant(earlier->poly, later->poly, &slack))
        return false;
    earlier->poly = slack > 0 ? later->poly : earlier->poly;
    return true;
}

/* `step != 0` gives way to a `step >= 4` that comes straight after it. */
static bool is_made_needless(const Guard *guard, const Check *check)
{
    const Check *next = check + 1;
    int64_t slack = 0;
    return check->kind == CHECK_NOT_ZERO && next < guard->checks.items + guard->checks.count &&
           next->kind == CHECK_NOT_NEGATIVE &&
           poly_differ_by_constant(check->poly, next->poly, &slack) && slack > 0;
}

void guard_simplify(Guard *guard)
{
    size_t kept = 0;
    FOR_EACH(const Check, check, guard->checks) {
        size_t earlier = 0;
        while (earlier < kept && !strengthen(&guard->checks.items[earlier], check))
            earlier++;
        if (earlier == kept)
            guard->checks.items[kept++] = *check;
    }
    guard->checks.count = kept;
    kept = 0;
    FOR_EACH(const Check, check, guard->checks)
        if (!is_made_needless(guard, check))
            guard->checks.items[kept++] = *check;
    guard->checks.count = kept;
}

static bool admit_atom(Guard *guard, const Atom *atom)
{
    if (!atom || !atom->text || atom->range)
        return false;
    if (!atom->may_trap || map_get(&guard->vouched, atom))
        return true;
    /* The outermost loop's own header is evaluated in a range that stands for "before the loop". */
    return atom->evaluated_in &&
           (atom->evaluated_in->depth < 0 || guard_runs(guard, atom->evaluated_in));
}

bool guard_admit(Guard *guard, const Poly *poly)
{
    if (!poly)
        return false;
    FOR_EACH_ATOM(atom, poly)
        if (!admit_atom(guard, atom))
            return false;
    return true;
}

bool guard_admit_place(Guard *guard, const Place *place)
{
    /* After `#define re u.re`, the path p->u.re cannot be written again. */
    const Preprocessed *input = guard->unit->input;
    for (; place->outer; place = place->outer)
        if (place->field ? is_ever_macro(input, place->field->name)
                         : !guard_admit(guard, place->index))
            return false;
    const Symbol *object = place->base.object;
    return !place->is_vague &&
           (object ? !place->base.is_hidden && !is_ever_macro(input, object->name)
                   : admit_atom(guard, place->base.pointer));
}

typedef enum { FOLLOWS, CONTRADICTS, IS_NEW } Novelty;

static Novelty compare_with_checks(const Guard *guard, const Poly *poly)
{
    Arena scratch = {0};
    System system = {.arena = &scratch, .trusted = CONSTANT_NAMED};
    system_add_checks(&system, guard);
    const Novelty novelty = system_implies(&system, poly)  ? FOLLOWS
                            : system_allows(&system, poly) ? IS_NEW
                                                           : CONTRADICTS;
    arena_free(&scratch);
    return novelty;
}

bool guard_allows(const Guard *guard, const Poly *poly)
{
    const Poly *opposite = poly_offset(guard->arena, poly_scale(guard->arena, poly, -1), -1);
    return !is_never_negative(guard->arena, opposite) &&
           compare_with_checks(guard, poly) != CONTRADICTS;
}

bool guard_not_negative(Guard *guard, const Poly *poly)
{
    FOR_EACH(const Check, old, guard->checks)
        if (old->kind == CHECK_NOT_NEGATIVE && poly_equal(old->poly, poly))
            return true;
    if (is_never_negative(guard->arena, poly))
        return true;
    if (is_surely_negative(guard->arena, poly) || !guard_admit(guard, poly))
        return false;
    const Novelty novelty = compare_with_checks(guard, poly);
    return novelty == FOLLOWS ||
           (novelty == IS_NEW && add(guard, (Check){CHECK_NOT_NEGATIVE, .poly = poly}));
}

bool guard_either_not_negative(Guard *guard, const Poly *a, const Poly *b)
{
    if (!a || is_surely_negative(guard->arena, a) || is_never_negative(guard->arena, b))
        return guard_not_negative(guard, b);
    if (!b || is_surely_negative(guard->arena, b) || is_never_negative(guard->arena, a))
        return guard_not_negative(guard, a);
    return guard_admit(guard, a) && guard_admit(guard, b) &&
           add(guard, (Check){CHECK_EITHER, .poly = a, .other = b});
}

bool guard_assumptions(Guard *guard, const Assumption *assumptions)
{
    /* Oldest first: a later one may be meaningful only once the earlier ones hold. */
    return !assumptions || (guard_assumptions(guard, assumptions->next) &&
                            guard_not_negative(guard, assumptions->poly));
}

bool guard_pin_constants(Guard *guard, const Poly *poly)
{
    Arena *arena = guard->arena;
    if (poly)
        FOR_EACH_ATOM(atom, poly) {
            if (atom->constancy <= CONSTANT_NAMED || atom->constancy == NOT_CONSTANT)
                continue;
            const Poly *change = poly_offset(arena, poly_atom(arena, atom), -atom->value);
            if (!guard_admit(guard, change) || !add(guard, (Check){CHECK_ZERO, .poly = change}))
                return false;
        }
    return true;
}

bool guard_runs(Guard *guard, const Range *range)
{
    if (!range->is_certain || !range->is_exact ||
        (range->parent && !guard_runs(guard, range->parent)))
        return false;
    const Poly *extent = range_extent(guard->arena, range);
    return poly_is_invariant(extent) && guard_assumptions(guard, range->entry_assumptions) &&
           guard_not_negative(guard, extent);
}

/* Moves `end` out to `other`, if it is known which of them lies further out. */
static bool extend(const Guard *guard, const Poly **end, const Poly *other, Extreme extreme)
{
    int64_t gap = 0;
    if (!*end || !other)
        return !*end && !other;
    if (!poly_differ_by_constant(other, *end, &gap)) {
        const Poly *excess = poly_subtract(guard->arena, other, *end);
        gap = compare_with_checks(guard, excess) == FOLLOWS                                 ? 1
              : compare_with_checks(guard, poly_scale(guard->arena, excess, -1)) == FOLLOWS ? -1
                                                                                            : 0;
        if (!gap)
            return false;
    }
    *end = (gap > 0) == (extreme == GREATEST) ? other : *end;
    return true;
}

bool footprint_widen(const Guard *guard, Footprint *wide, Footprint other)
{
    if (!wide->place || !other.place)
        return wide->place == other.place;
    return place_equal(wide->place, other.place) &&
           extend(guard, &wide->first, other.first, LEAST) &&
           extend(guard, &wide->last, other.last, GREATEST) &&
           extend(guard, &wide->first_row, other.first_row, LEAST) &&
           extend(guard, &wide->last_row, other.last_row, GREATEST);
}

bool guard_admit_footprint(Guard *guard, Footprint footprint)
{
    const Poly *const polys[] = {footprint.first, footprint.last, footprint.first_row,
                                 footprint.last_row};
    for (size_t i = 0; i < COUNT_OF(polys); i++)
        if (polys[i] && !guard_admit(guard, polys[i]))
            return false;
    return !footprint.place || guard_admit_place(guard, footprint.place);
}

static bool is_overlap_check(CheckKind kind)
{
    return kind == CHECK_APART || kind == CHECK_APART_OR_SAME;
}

bool guard_footprints(Guard *guard, CheckKind kind, Footprint a, Footprint b)
{
    if (!guard_admit_footprint(guard, a) || !guard_admit_footprint(guard, b))
        return false;
    const int sides = kind == CHECK_ROWS_APART ? 1 : 2;
    FOR_EACH(Check, old, guard->checks) {
        if (old->kind != kind && !(is_overlap_check(old->kind) && is_overlap_check(kind)))
            continue;
        for (int side = 0; side < sides; side++) {
            Check wide = *old;
            if (footprint_widen(guard, &wide.footprints[side], a) &&
                footprint_widen(guard, &wide.footprints[!side], b)) {
                wide.kind = kind == CHECK_APART ? kind : wide.kind;
                *old = wide;
                return true;
            }
        }
    }
    return add(guard, (Check){kind, .footprints = {a, b}});
}

bool guard_include(Guard *guard, const Guard *other)
{
    FOR_EACH(const Check, check, other->checks)
        if (!(check->poly ? add(guard, *check)
                          : guard_footprints(guard, check->kind, check->footprints[0],
                                             check->footprints[1])))
            return false;
    return true;
}

bool guard_zero(Guard *guard, const Poly *poly, bool is_zero)
{
    int64_t number = 0;
    if (poly_is_constant(poly_fold(guard->arena, poly, CONSTANT_NAMED), &number))
        return (number == 0) == is_zero;
    if (!is_zero && compare_with_checks(guard, poly_offset(guard->arena, poly, -1)) == FOLLOWS)
        return true;
    FOR_EACH(const Check, old, guard->checks)
        if (old->kind == (is_zero ? CHECK_NOT_ZERO : CHECK_ZERO) && poly_equal(old->poly, poly))
            return false;
    return guard_admit(guard, poly) &&
           add(guard, (Check){is_zero ? CHECK_ZERO : CHECK_NOT_ZERO, .poly = poly});
}

void system_add_checks(System *system, const Guard *guard)
{
    FOR_EACH(const Check, check, guard->checks) {
        if (check->kind == CHECK_NOT_NEGATIVE)
            system_add_not_negative(system, check->poly);
        else if (check->kind == CHECK_ZERO)
            system_add_zero(system, check->poly);
    }
}

static const char *footprint_text(Arena *arena, Footprint footprint)
{
    const char *text = place_text(arena, footprint.place, poly_text);
    if (footprint.first_row)
        text = format_string(arena, "%s[%s .. %s]", text, poly_text(arena, footprint.first_row),
                             poly_text(arena, footprint.last_row));
    if (!footprint.first)
        return text;
    return format_string(arena, "%s[%s .. %s]", text, poly_text(arena, footprint.first),
                         poly_text(arena, footprint.last));
}

static void add_memory_check(Text *out, const Check *check)
{
    const Footprint *footprints = check->footprints;
    const char *first = footprint_text(out->arena, footprints[0]);
    const char *second = footprints[1].place ? footprint_text(out->arena, footprints[1]) : NULL;
    switch (check->kind) {
    case CHECK_APART_OR_SAME:
        text_format(out, "%s does not overlap %s unless they are one array", first, second);
        break;
    case CHECK_DIFFERENT:
        text_format(out, "%s is not %s", first, second);
        break;
    case CHECK_INJECTIVE:
        text_format(out, "no two of %s are equal", first);
        break;
    case CHECK_MONOTONIC:
        text_format(out, "%s never decreases", first);
        break;
    default:
        if (second && !(check->kind == CHECK_ROWS_APART &&
                        place_equal(footprints[0].place, footprints[1].place)))
            text_format(out, "%s does not overlap %s", first, second);
        else
            text_format(out, "the rows %s do not overlap", first);
    }
}

static void add_relation(Text *out, const Poly *poly, const char *relation)
{
    if (*relation == '>' && poly_is_zero(poly_positive_part(out->arena, poly))) {
        poly = poly_scale(out->arena, poly, -1);
        relation = "<=";
    }
    const Poly *left = poly_positive_part(out->arena, poly),
               *right = poly_subtract(out->arena, left, poly);
    text_format(out, "%s %s %s", poly_text(out->arena, left), relation,
                poly_text(out->arena, right));
}

const char *guard_text(const Guard *guard)
{
    Arena *arena = guard->arena;
    Text text = text_new(arena);
    FOR_EACH(const Check, check, guard->checks) {
        text_separate(&text, ", and ");
        if (!check->poly)
            add_memory_check(&text, check);
        else
            add_relation(&text, check->poly,
                         check->kind == CHECK_ZERO       ? "=="
                         : check->kind == CHECK_NOT_ZERO ? "!="
                                                         : ">=");
        if (check->kind == CHECK_EITHER) {
            text_add(&text, " or ");
            add_relation(&text, check->other, ">=");
        }
    }
    return text.bytes;
}
