#include "transform/computations/elimination.h"

#include "analysis/elimination/elimination.h"
#include "analysis/expression.h"
#include "ast/print.h"
#include "transform/editable.h"

/* A smaller matrix stays in the first-level cache, where the loops are as fast. */
enum { LEAST_ROWS = 128, LEAST_STEPS = 32, LEAST_COLUMNS = 64 };
enum { LEAST_SUMMED_STEPS = 96, LEAST_LINES = 32 };

enum { LEAST_PROJECTED_STEPS = 16, LEAST_LENGTH = 32 };

enum { MULTIPLY_ADDS_PER_OPERATION = 10 };

static Computation computation_of_matrix(const DelayedMatrix *matrix)
{
    FOR_EACH(const RowNeed, need, matrix->needs)
        if (need->variable)
            return COMPUTATION_PIVOTED_LU;
    if (matrix->moves_rows)
        return COMPUTATION_PIVOTED_LU;
    return matrix->uses_columns || !matrix->updates_whole_rows ? COMPUTATION_LU
                                                               : COMPUTATION_TRIANGULAR_SOLVE;
}

static bool is_written(const Body *body, const SumOperand *operand)
{
    return writes_base(body, operand->access->place->base);
}

static Computation computation_of(const Elimination *elimination)
{
    if (elimination->projection)
        return COMPUTATION_GRAM_SCHMIDT;
    if (elimination->matrices.count)
        return computation_of_matrix(&elimination->matrices.items[0]);
    const Body *body = elimination->loop.body;
    const SumOperand *operands = elimination->sums.items[0].operands;
    if (!is_written(body, &operands[BY_STEP]))
        return is_written(body, &operands[BY_LINE]) ? COMPUTATION_TRIANGULAR_SOLVE
                                                    : COMPUTATION_TRIANGULAR_PRODUCT;
    return elimination->sums.count == 1 ? COMPUTATION_CHOLESKY : COMPUTATION_LU;
}

/* The reader has not seen the exits. */
static bool declares_static(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (declares_static(child))
            return true;
    return node->kind == NODE_INIT_DECLARATOR && node->symbol &&
           node->symbol->storage == STORAGE_STATIC;
}

static bool can_edit(const Unit *unit, const Node *statement)
{
    Span bytes = {0};
    const Token *tokens = unit->input->tokens.items;
    return unit_editable(unit, statement->tokens, &bytes) &&
           tokens[statement->tokens.begin].conditional ==
               tokens[statement->tokens.end - 1].conditional;
}

static bool has_kernel_type(const Node *element)
{
    const Type *type = type_unqualified(element->type);
    return type_same(type, type_basic(BASIC_FLOAT)) || type_same(type, type_basic(BASIC_DOUBLE));
}

static bool can_take_calls(const Elimination *elimination)
{
    const Unit *unit = elimination->analysis->unit;
    FOR_EACH(const Node *const, exit, elimination->exits)
        if (!can_edit(unit, *exit) || declares_static(*exit))
            return false;
    FOR_EACH(const StepSum, sum, elimination->sums)
        if (!can_edit(unit, sum->spelling.terms->node) || !can_print(unit, sum->spelling.target))
            return false;
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices) {
        if (!can_edit(unit, matrix->operation.statement) ||
            !can_print(unit, matrix->operation.factor))
            return false;
        FOR_EACH(const RowNeed, need, matrix->needs)
            if (!can_edit(unit, need->statement))
                return false;
    }
    if (elimination->projection && !can_edit(unit, elimination->projection->others->loop->node))
        return false;
    return can_edit(unit, loop_statement(&elimination->loop)) &&
           !holds_kind(elimination->loop.node, NODE_PRAGMA);
}

static const char *why_not_here(Analysis *analysis, Site *site, const Elimination *elimination)
{
    const Projection *projection = elimination->projection;
    bool has_types = !projection || has_kernel_type(projection->spelling.operation.target);
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices)
        has_types &= has_kernel_type(matrix->operation.target);
    FOR_EACH(const StepSum, sum, elimination->sums)
        has_types &= has_kernel_type(sum->spelling.target);
    if (!has_types)
        return "its elements are neither float nor double";
    if (!elimination->matrices.count && !analysis->options.may_reorder_floats)
        return "--fp keeps its sums as they are";
    if (analysis->hazards.float_environment)
        return "the program uses the floating-point environment";
    if (analysis->hazards.errno_read)
        return "the kernel's allocations may set errno, which the program reads";
    /* The settings must be those of the whole account, which the loop's own may not be. */
    const Loop *loop = site->loop;
    site->loop = &elimination->loop;
    const char *refusal = locate_site(analysis, site);
    site->loop = loop;
    if (refusal || site->why_no_copy)
        return refusal ? refusal : site->why_no_copy;
    return can_take_calls(elimination) ? NULL : "a macro or a pragma is in the way of its calls";
}

/* A size that cannot be read before the loop is checked after its first step. */
static bool guard_size(Guard *early, Elimination *elimination, const Poly *first, const Poly *last,
                       int least)
{
    const Poly *excess =
        poly_offset(early->arena, poly_subtract(early->arena, last, first), 1 - least);
    return excess &&
           guard_not_negative(is_safe_at_once(elimination, excess) ? early : &elimination->guard,
                              excess);
}

static bool guard_sizes(Guard *early, Elimination *elimination)
{
    const Range *steps = elimination->loop.body->range;
    if (elimination->projection) {
        const Range *elements = elimination->projection->summed;
        return guard_size(early, elimination, steps->low, steps->high, LEAST_PROJECTED_STEPS) &&
               guard_size(early, elimination, elements->low, elements->high, LEAST_LENGTH);
    }
    if (elimination->sums.count) {
        const Range *lines = elimination->sums.items[0].terms->parent;
        return guard_size(early, elimination, steps->low, steps->high, LEAST_SUMMED_STEPS) &&
               guard_size(early, elimination, first_index(early->arena, lines), lines->high,
                          LEAST_LINES);
    }
    const DelayedMatrix *matrix = &elimination->matrices.items[0];
    return guard_size(early, elimination, steps->low, steps->high, LEAST_STEPS) &&
           guard_size(early, elimination, matrix->first_row, matrix->last_row, LEAST_ROWS) &&
           guard_size(early, elimination, matrix->first_column, matrix->last, LEAST_COLUMNS);
}

static const char *summarize(Arena *arena, const Elimination *elimination)
{
    if (elimination->projection)
        return "its projections are made in blocks, and their sums in another order";
    if (elimination->sums.count)
        return "the sums of many steps are made ahead, in another order";
    Text text = text_new(arena);
    FOR_EACH(const DelayedMatrix, matrix, elimination->matrices) {
        text_separate(&text, " and ");
        text_format(&text, "'%s'", base_text(matrix->target->place->base));
    }
    return format_string(arena, "the row operations on %s are put off and made in blocks",
                         text.bytes);
}

void offer_elimination(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    Elimination *elimination = nest_is_left_alone(site->loop) || is_parallel(site->loop->proof)
                                   ? NULL
                                   : find_elimination(analysis, site->loop);
    const Computation computation = elimination ? computation_of(elimination) : COMPUTATION_NONE;
    if (!elimination || !is_sought(sites, computation))
        return;
    Option option = {OPTION_DELAY, .guard = guard_new(analysis->unit), .computation = computation};
    const char *why_not = elimination->why_not;
    if (!why_not && sites->min_work && !guard_sizes(&option.guard, elimination))
        return;
    if (!why_not)
        why_not = why_not_here(analysis, site, elimination);
    const Delay delay = {elimination, elimination->loop.body, &elimination->guard,
                         summarize(analysis->arena, elimination),
                         sites->min_work * MULTIPLY_ADDS_PER_OPERATION};
    recognize(sites, site, (Recognition){computation, why_not ? NULL : delay.summary, why_not});
    if (why_not)
        return;
    guard_simplify(&option.guard);
    guard_simplify(&elimination->guard);
    option.delay = site->delay = arena_copy(analysis->arena, &delay, sizeof delay);
    VEC_PUSH(analysis->arena, site->options, option);
}
