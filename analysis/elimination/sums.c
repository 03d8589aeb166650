/* Reads a sum's operands, and shows that no step changes a term that an earlier one has summed. */
#include "analysis/elimination/steps.h"

#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "ast/print.h"

static const Poly *slope(Arena *arena, const Poly *poly, const Range *range)
{
    return range ? poly_coefficient(arena, poly, range->index[FIRST]) : poly_constant(arena, 0);
}

static const Poly *without_index(Arena *arena, const Poly *poly, const Range *range)
{
    return range ? poly_substitute(arena, poly, range->index[FIRST], poly_constant(arena, 0))
                 : poly;
}

/* One subscript is the term, and the other the line; or, with no line, the term too. */
static bool is_table_operand(Arena *arena, const SumOperand *operand)
{
    const Place *place = operand->access->place;
    const Range *other = operand->line ? operand->line : operand->term;
    for (int turn = 0; turn < 2 && place->depth == 2; turn++) {
        const Poly *row = poly_atom(arena, (turn ? other : operand->term)->index[FIRST]);
        const Poly *column = poly_atom(arena, (turn ? operand->term : other)->index[FIRST]);
        if (poly_is_invariant(poly_subtract(arena, place->outer->index, row)) &&
            poly_is_invariant(poly_subtract(arena, place->index, column)))
            return true;
    }
    return false;
}

bool operand_is_affine(Arena *arena, const SumOperand *operand)
{
    const Place *place = operand->access->place;
    if (place->is_vague || place->base.kind == BASE_UNKNOWN)
        return false;
    if (place->base.kind == BASE_ROWS)
        return is_table_operand(arena, operand);
    for (; place->outer; place = place->outer)
        if (!place->field &&
            !(poly_is_invariant(slope(arena, place->index, operand->line)) &&
              poly_is_invariant(slope(arena, place->index, operand->term)) &&
              poly_is_invariant(without_index(
                  arena, without_index(arena, place->index, operand->line), operand->term))))
            return false;
    return place_is_element(operand->access->place);
}

static bool add_operand(const Elimination *elimination, StepSum *sum, const Access *access);

static const Access *only_write(const Body *body, Base base)
{
    const Access *write = NULL;
    FOR_EACH(const Access, access, body->accesses) {
        if (!access->writes || !base_equal(access->place->base, base))
            continue;
        if (write)
            return NULL;
        write = access;
    }
    return write;
}

/* `scaled[k] = l[j][k] * d[k]`, for all the terms, earlier in the step. */
static bool add_scratch(const Elimination *elimination, StepSum *sum, const Access *read,
                        const Access *write)
{
    Arena *arena = elimination->analysis->arena;
    const Range *fill = write->range, *terms = read->range;
    const Node *assignment = consumer_of(write->node);
    Factors factors = {0};
    if (write->callee || !write->is_certain || !fill->is_certain || !goes_by_ones(arena, fill) ||
        !poly_equal(fill->low, terms->low) || !poly_equal(fill->high, terms->high) ||
        write->node->tokens.end > terms->parent->loop->keyword ||
        !is_plain_assignment(assignment) ||
        !place_equal(read->place, place_substitute(arena, write->place, fill->index[FIRST],
                                                   poly_atom(arena, terms->index[FIRST]))) ||
        !read_factors(arena, assignment->assign.value, sum->spelling.target->type, &factors))
        return false;
    sum->scratch = read;
    sum->filling = write;
    FOR_EACH(const Node *const, factor, factors)
        if (!add_operand(elimination, sum,
                         access_at(elimination->loop.body, assignment, *factor, false)))
            return false;
    return true;
}

static bool add_operand(const Elimination *elimination, StepSum *sum, const Access *access)
{
    const Range *steps = elimination->loop.body->range, *lines = sum->terms->parent;
    if (!access || !place_mentions(access->place, access->range))
        return false;
    const Range *line = place_mentions(access->place, lines)   ? lines
                        : place_mentions(access->place, steps) ? steps
                                                               : NULL;
    const Access *write = line ? NULL : only_write(elimination->loop.body, access->place->base);
    if (write && !sum->scratch && write->range && write->range->depth == 1 &&
        place_mentions(write->place, write->range))
        return add_scratch(elimination, sum, access, write);
    SumOperand *operand = &sum->operands[line == lines ? BY_LINE : line ? BY_STEP : SCALE];
    if (operand->access)
        return false;
    *operand = (SumOperand){access, line, access->range};
    return operand_is_affine(elimination->analysis->arena, operand);
}

/* `if (i == k) ... else`, round the sum. */
static bool skips_only_diagonal(const Node *branch, const Node *arm, const Range *lines)
{
    const Node *test = node_strip(branch->branch.condition);
    if (!is_binary(test, arm == branch->branch.then ? TOKEN_NOT_EQUAL : TOKEN_EQUAL))
        return false;
    const Symbol *left = variable_of(test->binary.left), *right = variable_of(test->binary.right);
    const Symbol *line = lines->loop->header.index, *step = lines->parent->loop->header.index;
    return (left == line && right == step) || (left == step && right == line);
}

/* The kernel reads the operands of all lines and of later steps, so the loops must too. */
static bool find_last_step(const Elimination *elimination, StepSum *sum)
{
    Arena *arena = elimination->analysis->arena;
    const Range *lines = sum->terms->parent, *steps = lines->parent;
    const Poly *lead = beside_index(elimination, lines->low, steps);
    int skipped = 0;
    for (const Node *part = sum->terms->loop->node; part != lines->loop->node; part = part->parent)
        if (part->parent->kind == NODE_IF) {
            if (!poly_is_invariant(lead) || !skips_only_diagonal(part->parent, part, lines))
                return false;
            skipped = 1;
        } else if (part->parent->kind != NODE_BLOCK && part->parent != lines->loop->node) {
            return false;
        }
    sum->last_step = poly_is_invariant(lead)
                         ? poly_offset(arena, poly_subtract(arena, lines->high, lead), -skipped)
                         : steps->high;
    return (poly_is_invariant(lead) || poly_is_invariant(lines->low)) && lines->is_certain &&
           !lines->loop->has_continue && !steps->loop->has_continue;
}

bool read_sum(const Elimination *elimination, StepSum *sum)
{
    Arena *arena = elimination->analysis->arena;
    const Body *body = elimination->loop.body;
    const Range *terms = sum->terms = map_get(&body->notes.range_of_loop, sum->spelling.terms);
    if (!terms || terms->depth != 2 || !goes_by_ones(arena, terms) ||
        !goes_by_ones(arena, terms->parent) || !goes_by_ones(arena, body->range) ||
        !body->range->counts_up || !poly_is_invariant(terms->low) ||
        !poly_is_invariant(beside_index(elimination, terms->high, body->range)) ||
        !poly_is_invariant(terms->parent->high) || !find_last_step(elimination, sum))
        return false;
    FOR_EACH(const Node *const, factor, sum->spelling.factors)
        if (!add_operand(elimination, sum, access_at(body, terms->loop->node, *factor, false)))
            return false;
    return sum->operands[BY_LINE].access && sum->operands[BY_STEP].access;
}

static MatrixLayout layout_of(Arena *arena, const SumOperand *operand)
{
    const Place *place = operand->access->place;
    MatrixLayout layout = {.model = place};
    if (place->base.kind == BASE_ROWS || !place_is_invariant(place->outer))
        return layout;
    const Poly *by_term = slope(arena, place->index, operand->term);
    layout.stride = !operand->line               ? poly_offset(arena, by_term, -1)
                    : poly_is_number(by_term, 1) ? slope(arena, place->index, operand->line)
                                                 : by_term;
    layout.origin =
        without_index(arena, without_index(arena, place->index, operand->line), operand->term);
    return layout;
}

/* Is the write beyond the step's last term, in a subscript that counts the terms? */
static bool is_beyond_terms(const Elimination *elimination, const SumOperand *operand,
                            const Poly *read, const Access *write, const Poly *written)
{
    Arena *arena = elimination->analysis->arena;
    const Poly *shift = beside_index(elimination, read, operand->term);
    return poly_is_invariant(shift) &&
           is_at_most(write, poly_offset(arena, poly_add(arena, operand->term->high, shift), 1),
                      written);
}

/* Are the two less than a row apart, in whatever steps each is made? */
static bool guard_same_rows(Guard *guard, const Poly *stride, const Poly *a, const Poly *b)
{
    Arena *arena = guard->arena;
    const Assumption *assumptions = NULL;
    const Poly *reach = poly_offset(arena, stride, -1);
    const Poly *a_limit = poly_add(arena, poly_extreme(arena, b, LEAST, &assumptions), reach);
    const Poly *b_limit = poly_add(arena, poly_extreme(arena, a, LEAST, &assumptions), reach);
    return guard_assumptions(guard, assumptions) && guard_at_most(guard, a, a_limit) &&
           guard_at_most(guard, b, b_limit);
}

static bool spares_terms(Elimination *elimination, const SumOperand *operand, const Access *write)
{
    Arena *arena = elimination->analysis->arena;
    const Place *place = operand->access->place;
    if (!base_equal(write->place->base, place->base))
        return keep_hulls_apart(elimination, write, operand->access);
    if (places_plainly_differ(write->place, place) && place->base.kind != BASE_ROWS)
        return true;
    if (!write->range || !guard_access(&elimination->guard, write))
        return false;
    const MatrixLayout layout = layout_of(arena, operand);
    if (poly_is_zero(layout.stride))
        return place_is_element(write->place) && place_equal(write->place->outer, place->outer) &&
               is_beyond_terms(elimination, operand, place->index, write, write->place->index);
    const Coordinates read = coordinates_in(arena, &layout, place),
                      written = coordinates_in(arena, &layout, write->place);
    if (!is_beyond_terms(elimination, operand, read.row, write, written.row) &&
        !is_beyond_terms(elimination, operand, read.column, write, written.column))
        return false;
    if (layout.stride)
        return guard_same_rows(&elimination->guard, layout.stride, read.column, written.column);
    return place->base.kind != BASE_ROWS || keep_hulls_apart(elimination, write, operand->access);
}

const Place *operand_element(Arena *arena, const SumOperand *operand, int line, int term)
{
    const Place *place =
        place_substitute(arena, operand->access->place, operand->term->index[FIRST],
                         poly_offset(arena, operand->term->low, term));
    return operand->line
               ? place_substitute(arena, place, operand->line->index[FIRST],
                                  poly_offset(arena, first_index(arena, operand->line), line))
               : place;
}

const Poly *first_index(Arena *arena, const Range *range)
{
    return range->parent
               ? poly_substitute(arena, range->low, range->parent->index[FIRST], range->parent->low)
               : range->low;
}

static bool guard_extent(Elimination *elimination, const StepSum *sum)
{
    Arena *arena = elimination->analysis->arena;
    Guard *guard = &elimination->guard;
    const Range *terms = sum->terms, *lines = terms->parent, *steps = lines->parent;
    /* Tables are read for every step, and each operand a line on. */
    if (!guard_at_most(guard, poly_offset(arena, first_index(arena, lines), 1), lines->high) ||
        !guard_at_most(guard, steps->high, poly_offset(arena, sum->last_step, 1)) ||
        !is_safe_at_once(elimination, lines->low) || !guard_admit(guard, terms->low) ||
        !is_safe_at_once(elimination, poly_subtract(arena, terms->high, terms->low)))
        return false;
    for (const SumOperand *each = sum->operands; each < sum->operands + ROLE_COUNT; each++)
        if (each->access && !(guard_access(guard, each->access) &&
                              guard_admit_place(guard, operand_element(arena, each, 1, 1))))
            return false;
    return names_hold_at(&elimination->loop, terms->loop->node, NULL);
}

static bool spares_sum(Elimination *elimination, const StepSum *sum, const Access *write)
{
    for (const SumOperand *each = sum->operands; each < sum->operands + ROLE_COUNT; each++)
        if (each->access && !spares_terms(elimination, each, write))
            return false;
    return !write->moves_row && (!sum->scratch || write == sum->filling ||
                                 keep_hulls_apart(elimination, write, sum->scratch));
}

/* Do the lines of `other` include what `ahead` is at all later steps? */
static bool covers_later_steps(Elimination *elimination, const SumOperand *ahead,
                               const StepSum *other)
{
    Arena *arena = elimination->analysis->arena;
    const SumOperand *by_line = &other->operands[BY_LINE];
    const Poly *step = poly_atom(arena, ahead->line->index[FIRST]);
    const Place *place = place_substitute(
        arena, place_substitute(arena, by_line->access->place, by_line->line->index[FIRST], step),
        by_line->term->index[FIRST], poly_atom(arena, ahead->term->index[FIRST]));
    return place_equal(place, ahead->access->place) &&
           poly_equal(by_line->term->low, ahead->term->low) &&
           poly_equal(by_line->term->high, ahead->term->high) &&
           is_at_most(by_line->access, by_line->line->low, poly_offset(arena, step, 1)) &&
           guard_at_most(&elimination->guard, ahead->line->high, by_line->line->high);
}

/* An exit may be all that keeps the steps inside an array. Then the kernel may read ahead only
 * what a step reads anyway, as in a factorization. */
static bool may_read_ahead(Elimination *elimination, const StepSum *sum)
{
    if (!elimination->exits.count)
        return true;
    FOR_EACH(const StepSum, other, elimination->sums)
        if (covers_later_steps(elimination, &sum->operands[BY_STEP], other))
            return true;
    return false;
}

const char *prove_sum(Elimination *elimination, const StepSum *sum)
{
    const Analysis *analysis = elimination->analysis;
    if (!may_read_ahead(elimination, sum))
        return "it may leave before it reaches what the kernel would read ahead";
    if (!guard_extent(elimination, sum))
        return "the extent of its sums cannot be worked out beforehand";
    FOR_EACH(const Access, write, elimination->loop.body->accesses)
        if (write->writes && !spares_sum(elimination, sum, write))
            return format_string(analysis->arena, "'%s' may change a term that is summed already",
                                 print_excerpt(unit_of(analysis, write->callee), write->node));
    return NULL;
}
