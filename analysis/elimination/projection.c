/* Reads a projection's operands, and shows that the other statements keep to the step's vector. */
#include "analysis/elimination/steps.h"

#include "analysis/memory/footprint.h"
#include "analysis/scalars/flow.h"
#include "ast/print.h"

static const Place *renamed(Arena *arena, const Place *place, const Range *from, const Range *to)
{
    return place_substitute(arena, place, from->index[FIRST], poly_atom(arena, to->index[FIRST]));
}

static bool follows(Arena *arena, const Place *place, const Range *range)
{
    return !place_equal(
        place, place_substitute(arena, place, range->index[FIRST], poly_constant(arena, 0)));
}

static bool is_step_plus(const Elimination *elimination, const Poly *poly, int64_t wanted)
{
    int64_t number = 0;
    return poly_is_constant(beside_index(elimination, poly, elimination->loop.body->range),
                            &number) &&
           number == wanted;
}

static bool has_same_indices(Arena *arena, const Range *one, const Range *other)
{
    return one && goes_by_ones(arena, one) && poly_equal(one->low, other->low) &&
           poly_equal(one->high, other->high);
}

/* Lines that lie down columns are better served by restructuring. */
static bool is_contiguous_line(Arena *arena, const SumOperand *operand, const Range *not_followed)
{
    const Place *place = operand->access->place;
    int64_t stride = 0;
    return operand_is_affine(arena, operand) && follows(arena, place, operand->line) &&
           !follows(arena, place, not_followed) && !follows(arena, place->outer, operand->term) &&
           poly_is_constant(poly_coefficient(arena, place->index, operand->term->index[FIRST]),
                            &stride) &&
           stride == 1;
}

static bool is_dot_of_operands(const Elimination *elimination, Projection *projection)
{
    Arena *arena = elimination->analysis->arena;
    const ProjectionSpelling *spelling = &projection->spelling;
    const Range *elements = projection->operands[VECTORS].term;
    const Place *factors[2] = {0};
    for (int i = 0; i < 2; i++) {
        const Access *access = access_at(elimination->loop.body, spelling->dot_statement,
                                         spelling->dot.factors.items[i], false);
        if (!access || !has_same_indices(arena, access->range, elements) ||
            access->range->parent != projection->others)
            return false;
        projection->summed = access->range;
        factors[i] = renamed(arena, access->place, access->range, elements);
    }
    const bool unit_leads = place_equal(factors[0], projection->operands[UNITS].access->place);
    return place_equal(factors[!unit_leads], projection->operands[UNITS].access->place) &&
           place_equal(factors[unit_leads], projection->operands[VECTORS].access->place);
}

static bool has_element_type(const ProjectionSpelling *spelling, const Type *type)
{
    return type_same(type_unqualified(type), type_unqualified(spelling->operation.target->type));
}

static bool read_shares(const Elimination *elimination, Projection *projection)
{
    Arena *arena = elimination->analysis->arena;
    const ProjectionSpelling *spelling = &projection->spelling;
    if (!has_element_type(spelling, spelling->dot.target->type) ||
        (spelling->variable && !has_element_type(spelling, spelling->variable->type)))
        return false;
    if (!spelling->element)
        return true;
    SumOperand *shares = &projection->operands[SHARES];
    *shares = (SumOperand){
        access_at(elimination->loop.body, projection->others->loop->node, spelling->element, true),
        projection->operands[VECTORS].line, projection->operands[UNITS].line};
    return shares->access && has_element_type(spelling, spelling->element->type) &&
           operand_is_affine(arena, shares) &&
           follows(arena, shares->access->place, shares->line) &&
           follows(arena, shares->access->place, shares->term);
}

bool read_projection(const Elimination *elimination, Projection *projection)
{
    Arena *arena = elimination->analysis->arena;
    const Body *body = elimination->loop.body;
    const RowOperation *operation = &projection->spelling.operation;
    const Access *target = access_at(body, operation->statement, operation->target, true);
    const Access *pivot = access_at(body, operation->statement, operation->pivot, false);
    const Range *elements = target ? target->range : NULL, *steps = body->range;
    if (!pivot || !elements || elements->depth != 2 || !goes_by_ones(arena, elements) ||
        !poly_is_invariant(elements->low) || !poly_is_invariant(elements->high))
        return false;
    const Range *others = projection->others = elements->parent;
    if (!goes_by_ones(arena, others) || !others->counts_up || !goes_by_ones(arena, steps) ||
        !steps->counts_up || steps->loop->has_continue ||
        !(others->loop->node == loop_statement(steps->loop) ||
          others->loop->node->parent == loop_statement(steps->loop)) ||
        !others->is_certain)
        return false;
    projection->is_eager = is_step_plus(elimination, others->low, 1);
    if (projection->is_eager
            ? !poly_is_invariant(others->high)
            : !poly_is_invariant(others->low) || !is_step_plus(elimination, others->high, -1))
        return false;
    const Range *vectors = projection->is_eager ? others : steps;
    const Range *units = projection->is_eager ? steps : others;
    projection->operands[VECTORS] = (SumOperand){target, vectors, elements};
    projection->operands[UNITS] = (SumOperand){pivot, units, elements};
    return is_contiguous_line(arena, &projection->operands[VECTORS], units) &&
           is_contiguous_line(arena, &projection->operands[UNITS], vectors) &&
           is_dot_of_operands(elimination, projection) && read_shares(elimination, projection);
}

/* The operand, with the index of the steps in the place of the other loop's. */
static const Place *own_place(const Elimination *elimination, const SumOperand *operand)
{
    return renamed(elimination->analysis->arena, operand->access->place,
                   elimination->projection->others, elimination->loop.body->range);
}

/* Does another statement use only the step's own vector or unit, or the diagonal of the shares?
 * The first two must lie on the side of the projections where all that they need has been made. */
static bool keeps_to_its_step(const Elimination *elimination, ProjectionRole role,
                              const Access *access, const Node *origin)
{
    Arena *arena = elimination->analysis->arena;
    const Projection *projection = elimination->projection;
    const SumOperand *operand = &projection->operands[role];
    if (role == SHARES)
        return place_equal(access->place, own_place(elimination, operand));
    const bool is_before = origin->tokens.begin < projection->others->loop->node->tokens.begin;
    return is_before == projection->is_eager &&
           has_same_indices(arena, access->range, operand->term) &&
           place_equal(renamed(arena, access->place, access->range, operand->term),
                       own_place(elimination, operand));
}

static bool spares_operands(Elimination *elimination, const Access *access, const Node *origin)
{
    const Projection *projection = elimination->projection;
    const bool is_ours = node_lies_in(origin, projection->others->loop->node);
    for (ProjectionRole role = VECTORS; role < PROJECTION_OPERAND_COUNT; role++) {
        const Access *operand = projection->operands[role].access;
        if (!operand || !(operand->writes || access->writes))
            continue;
        const bool shares_base = base_equal(operand->place->base, access->place->base);
        if (shares_base && !is_ours && !keeps_to_its_step(elimination, role, access, origin))
            return false;
        if ((!shares_base || operand->place->base.kind == BASE_ROWS) &&
            !keep_hulls_apart(elimination, operand->writes ? operand : access,
                              operand->writes ? access : operand))
            return false;
    }
    return !access->moves_row;
}

/* Vectors may become units where they lie. Otherwise all three are different arrays. */
static bool has_plain_arrays(const Elimination *elimination)
{
    const SumOperand *operands = elimination->projection->operands;
    const Base vectors = operands[VECTORS].access->place->base;
    const Base units = operands[UNITS].access->place->base;
    const Access *shares = operands[SHARES].access;
    if (shares &&
        (base_equal(shares->place->base, vectors) || base_equal(shares->place->base, units)))
        return false;
    return !base_equal(vectors, units) || place_equal(own_place(elimination, &operands[VECTORS]),
                                                      own_place(elimination, &operands[UNITS]));
}

static bool leaves_values(const Elimination *elimination)
{
    const Projection *projection = elimination->projection;
    const Range *inner[] = {projection->summed, projection->operands[VECTORS].term};
    const Loop *loop = projection->others->loop;
    for (size_t i = 0; i < COUNT_OF(inner); i++)
        if (!inner[i]->is_called &&
            is_live_after(elimination->analysis, inner[i]->loop->header.index, loop))
            return true;
    return projection->spelling.variable &&
           is_live_after(elimination->analysis, projection->spelling.variable, loop);
}

static bool guard_extent(Elimination *elimination)
{
    Arena *arena = elimination->analysis->arena;
    Guard *guard = &elimination->guard;
    const Projection *projection = elimination->projection;
    const Range *vectors = projection->operands[VECTORS].line;
    const Range *elements = projection->operands[VECTORS].term, *others = projection->others;
    /* The address of each operand is taken a line on. */
    if (!guard_at_most(guard, poly_offset(arena, first_index(arena, vectors), 1), vectors->high) ||
        !guard_at_most(guard, first_index(arena, projection->operands[UNITS].line),
                       first_index(arena, vectors)) ||
        !is_safe_at_once(elimination, poly_subtract(arena, elements->high, elements->low)) ||
        !is_safe_at_once(elimination, projection->is_eager ? others->high : others->low))
        return false;
    for (ProjectionRole role = VECTORS; role < PROJECTION_OPERAND_COUNT; role++) {
        const SumOperand *each = &projection->operands[role];
        if (each->access && !(guard_access(guard, each->access) &&
                              guard_admit_place(guard, operand_element(arena, each, 1, 1))))
            return false;
    }
    return guard_assumptions(guard, projection->summed->assumptions) &&
           names_hold_at(&elimination->loop, others->loop->node, NULL);
}

const char *prove_projection(Elimination *elimination)
{
    const Analysis *analysis = elimination->analysis;
    const Body *body = elimination->loop.body;
    if (elimination->exits.count && !elimination->projection->is_eager)
        return "it may leave before it reaches the vectors that the kernel would change ahead";
    if (leaves_values(elimination))
        return "its projections leave a value in a variable that is read later";
    if (!has_plain_arrays(elimination))
        return "its projections use one array in two ways";
    if (!guard_extent(elimination))
        return "the extent of its projections cannot be worked out beforehand";
    FOR_EACH(const Event, event, body->events) {
        const Access *access =
            event->kind == EVENT_ACCESS ? &body->accesses.items[event->access] : NULL;
        if (access && !spares_operands(elimination, access, event->origin))
            return format_string(analysis->arena, "'%s' may meet a projection that is moved",
                                 print_excerpt(unit_of(analysis, access->callee), access->node));
    }
    return NULL;
}
