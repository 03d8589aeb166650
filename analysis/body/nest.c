/* Turns each loop of a nest into a Range: the values that its index really takes. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "ast/print.h"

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

/* Reads the header, at a point where the loop's own writes have been forgotten. False if the index
 * cannot be trusted to stay between its bounds. */
static bool read_counter(Reader *reader, Range *range, Value start)
{
    Arena *arena = reader->arena;
    const Header *header = &range->loop->header;
    if (!header->index || modifies_anything(header->bound) ||
        (header->step && modifies_anything(header->step)))
        return false;
    const Type *compared = type_common(header->index->type, header->bound->type);
    /* The bound is surely evaluated unless && comes first; the step only if the loop runs. */
    const int uncertainty = reader->uncertainty;
    reader->uncertainty = uncertainty + header->has_more_conditions;
    const Value bound = evaluate_as(reader, header->bound, compared);
    reader->uncertainty = uncertainty + 1;
    const Value step = evaluate_step(reader, header);
    reader->uncertainty = uncertainty;

    range->start = start.poly;
    range->step = step.poly;
    range->is_exact = !range->loop->has_break && !header->has_more_conditions;
    range->assumptions = assumptions_join(arena, start.assumptions, bound.assumptions);
    range->counts_up = counts_up(arena, range);
    set_bounds(arena, range, bound);
    if (!assume_sound_entry(arena, range, compared))
        return false;
    range->entry_assumptions = range->assumptions;
    range->assumptions = assumptions_join(arena, range->assumptions, step.assumptions);
    if (!assume_sound_step(reader, range, compared))
        return false;

    range->index[FIRST] = new_index_atom(reader, range, "");
    range->index[SECOND] = new_index_atom(reader, range, "'");
    range->trip[FIRST] = new_index_atom(reader, range, "#");
    range->trip[SECOND] = new_index_atom(reader, range, "#'");
    return true;
}

static void check_outermost(Reader *reader, const Range *range)
{
    const Header *header = &range->loop->header;
    const Unit *unit = reader->analysis->unit;
    if (range->loop->has_break)
        return; /* the walk will point at it */
    if (!range->start)
        obstruct(reader, header->start, "its start '%s' may change while it runs",
                 print_excerpt(unit, header->start));
    else if (!range->is_exact)
        obstruct(reader, header->bound, "its bound '%s' may change while it runs",
                 print_excerpt(unit, header->bound));
    else if (!range->index[FIRST])
        obstruct(reader, range->loop->node->for_loop.step,
                 "its index '%s' may step the wrong way, or wrap round", header->index->name->text);
}

static Range *new_range(Reader *reader, const Loop *loop)
{
    Range *range = ARENA_NEW(reader->arena, Range), *around = reader->range;
    *range = (Range){.loop = loop,
                     .parent = around->loop ? around : NULL,
                     .depth = around->depth + 1,
                     .is_certain = !reader->uncertainty,
                     .work = 1};
    VEC_PUSH(reader->arena, around->children, range);
    map_set(reader->arena, &reader->body->range_of_loop, loop, range);
    if (range->parent)
        reader->body->is_straight = false;
    else
        reader->body->range = range;
    return range;
}

static const Node *loop_condition(const Node *node)
{
    return node->kind == NODE_FOR     ? node->for_loop.condition
           : node->kind == NODE_WHILE ? node->while_loop.condition
                                      : node->do_loop.condition;
}

void read_loop(Reader *reader, const Loop *loop)
{
    const Node *node = loop->node;
    const Symbol *index = loop->header.index;
    const bool is_for = node->kind == NODE_FOR;
    read_statement(reader, is_for ? node->for_loop.init : NULL);
    const Value *set = index ? map_get(&reader->bindings, index) : NULL;
    const Value start = set ? settle(reader, *set, index->type) : (Value){0};
    forget_writes(reader, node);

    Range *range = new_range(reader, loop), *around = reader->range;
    const bool is_counted = read_counter(reader, range, start);
    if (loop == reader->loop)
        check_outermost(reader, range);
    if (!is_counted)
        range->is_exact = false;

    /* The condition also runs with the index past its end, so it is read from outside the range. */
    const double outer_work = around->work;
    const bool computes = reader->body->computes;
    reader->uncertainty += !is_counted; /* no guard can tell whether such a loop runs */
    value_of(reader, loop_condition(node));
    forget_writes(reader, node);
    if (!is_counted)
        range->work += around->work - outer_work;
    around->work = outer_work;
    reader->body->computes = computes;

    int jump_count = 0;
    map_set(reader->arena, &reader->jump_counts, node, &jump_count);
    reader->range = range;
    if (is_counted)
        bind_variable(reader, index,
                      (Value){.poly = poly_atom(reader->arena, range->index[FIRST])});
    read_statement(reader, loop_statement(loop));
    forget_writes(reader, loop_statement(loop));
    value_of(reader, is_for ? node->for_loop.step : NULL);
    reader->range = around;
    reader->uncertainty -= jump_count + !is_counted;
    map_set(reader->arena, &reader->jump_counts, node, NULL);
    forget_writes(reader, node);
}
