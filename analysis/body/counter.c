/* Reads the header of a counted `for` loop: the values that its index really takes. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"

static Value evaluate_as(Reader *reader, const Node *node, const Type *type)
{
    return settle(reader, convert(reader, value_of(reader, node), node->type, type), type);
}

static Value evaluate_step(Reader *reader, const Header *header)
{
    Value step = {.poly = poly_constant(reader->arena, 1)};
    if (header->step)
        step = settle(reader, value_of(reader, header->step), header->step->type);
    step.poly = poly_scale(reader->arena, step.poly, header->subtracts ? -1 : 1);
    return step;
}

static bool counts_up(Arena *arena, const Range *range)
{
    const TokenKind relation = range->loop->header.relation;
    int64_t step = 0;
    if (relation == TOKEN_NOT_EQUAL)
        return range_fixed_step(arena, range, &step) && step > 0;
    return relation == TOKEN_LESS || relation == TOKEN_LESS_EQUAL;
}

static void set_bounds(Arena *arena, Range *range, Value bound)
{
    const TokenKind relation = range->loop->header.relation;
    const int gap = relation == TOKEN_LESS_EQUAL || relation == TOKEN_GREATER_EQUAL ? 0 : 1;
    range->is_exact &= bound.poly && range->start;
    if (!range->counts_up) {
        range->high = range->start;
        range->low = poly_offset(arena, bound.poly, gap);
        return;
    }
    /* Of MIN(a, b), an invariant one gives the tighter footprint. */
    const int preferred = poly_is_invariant(bound.ceilings[1]);
    range->low = range->start;
    range->high = poly_offset(arena, bound.poly ? bound.poly : bound.ceilings[preferred], -gap);
    range->cap = poly_offset(arena, bound.ceilings[!preferred], -gap);
}

/* Conditions under which the comparison in the header means what it does in mathematics. */
static bool assume_sound_entry(Arena *arena, Range *range, const Type *compared)
{
    const Header *header = &range->loop->header;
    const Poly *extent = range_extent(arena, range);
    if (header->relation == TOKEN_NOT_EQUAL &&
        !assume(arena, poly_offset(arena, extent, 1), &range->assumptions))
        return false;
    if (!compared->is_unsigned ||
        (header->index->type->is_unsigned && header->index->type->bits < 64))
        return true;
    /* What we read as negative compares as huge: `j < SIZE_MAX` runs until its `break`. */
    const Poly *end = range->counts_up ? poly_offset(arena, range->high, 1) : NULL;
    if (end && (range->is_exact ? is_surely_negative(arena, end)
                                : !assume(arena, end, &range->assumptions)))
        return false;
    return !range->start ||
           assume(arena, poly_offset(arena, range->start, !range->counts_up), &range->assumptions);
}

/* Conditions under which the index moves towards the bound, and does not wrap round past it. */
static bool assume_sound_step(Reader *reader, Range *range, const Type *compared)
{
    Arena *arena = reader->arena;
    const Header *header = &range->loop->header;
    const Type *type = header->index->type;
    int64_t step = 0;
    if (header->relation == TOKEN_NOT_EQUAL &&
        !(poly_is_constant(range->step, &step) && (step == 1 || step == -1)))
        return false;
    if (!poly_is_invariant(range->step) ||
        !assume(arena, poly_offset(arena, range_stride(arena, range), -1), &range->assumptions))
        return false;

    const bool overflow_is_undefined = !type->is_unsigned && type_same(type, type_promoted(type)) &&
                                       !reader->analysis->options.signed_wraps;
    const Poly *beyond = poly_add(arena, range->counts_up ? range->high : range->low, range->step);
    if (!range->counts_up && (compared->is_unsigned || type->is_unsigned))
        return assume(arena, beyond, &range->assumptions);
    if (overflow_is_undefined || type->bits == 64)
        return true;
    const Poly *room = range->counts_up
                           ? poly_offset(arena, poly_scale(arena, beyond, -1), type_greatest(type))
                           : poly_offset(arena, beyond, -type_least(type));
    return assume(arena, room, &range->assumptions);
}

/* At a point where the loop's own writes have been forgotten. */
bool read_counter(Reader *reader, Range *range, Value start, int first_id)
{
    Arena *arena = reader->arena;
    const Header *header = &range->loop->header;
    if (!header->index || modifies_anything(header->bound) ||
        (header->step && modifies_anything(header->step)))
        return false;
    const Type *compared = type_common(header->index->type, header->bound->type);
    /* The bound is surely evaluated unless && comes first; the step only if the loop runs. */
    reader->condition_count += header->has_more_conditions;
    Value bound = evaluate_as(reader, header->bound, compared);
    reader->condition_count += !header->has_more_conditions;
    const Value step = evaluate_step(reader, header);
    reader->condition_count--;
    if (!is_steady(reader, bound.poly, first_id))
        bound.poly = NULL;
    if (compared->is_unsigned && !poly_follows_indices(start.poly))
        start.poly = NULL; /* no check could tell that it is not huge */

    range->start = start.poly;
    range->step = step.poly;
    range->is_exact &= !header->has_more_conditions;
    range->assumptions = assumptions_join(arena, start.assumptions, bound.assumptions);
    range->counts_up = counts_up(arena, range);
    set_bounds(arena, range, bound);
    if (!assume_sound_entry(arena, range, compared))
        return false;
    range->entry_assumptions = range->assumptions;
    range->assumptions = assumptions_join(arena, range->assumptions, step.assumptions);
    if (!assume_sound_step(reader, range, compared))
        return false;

    make_indices(reader, range, header->index->name->text, header->index->type);
    return true;
}
