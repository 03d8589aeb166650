#include "analysis/pairs/pairs.h"

#include "analysis/copies/liveness.h"
#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"

enum { MAX_TERMS_OF_PAIR = 64 };

/* The tests that a condition is made of, outermost first. */
typedef VEC(Quantity *) Tests;

static void add_tests(Arena *arena, Tests *tests, Quantity *condition)
{
    if (condition && is_operation(condition, TOKEN_AMPERSAND)) {
        add_tests(arena, tests, condition->operands[0]);
        condition = condition->operands[1];
    }
    if (condition)
        VEC_PUSH(arena, *tests, condition);
}

static Tests tests_of(Arena *arena, Quantity *condition)
{
    Tests tests = {0};
    add_tests(arena, &tests, condition);
    return tests;
}

static int count_shared(const Pairs *pairs, Tests tests)
{
    int count = 0;
    while (count < pairs->test_count && (size_t)count < tests.count &&
           tests.items[count] == pairs->tests[count])
        count++;
    return count;
}

/* The longest run of tests that no term takes the other way. */
static void choose_tests(Pairs *pairs, const TrialOutputs *outputs)
{
    int limit = MAX_PAIR_TESTS;
    FOR_EACH(const TrialOutput, output, *outputs) {
        const Tests tests = tests_of(pairs->trial.graph.arena, output->condition);
        int shared = count_shared(pairs, tests);
        if (shared < pairs->test_count && (size_t)shared < tests.count)
            limit = pairs->test_count = shared;
        for (; shared < limit && (size_t)shared < tests.count; shared++)
            pairs->tests[pairs->test_count++] = tests.items[shared];
    }
}

/* A partner's own sum must not be touched where the loop would leave it alone. */
static bool add_term(Pairs *pairs, const TrialOutput *output)
{
    Quantities *graph = &pairs->trial.graph;
    const Tests tests = tests_of(graph->arena, output->condition);
    const int level = count_shared(pairs, tests);
    Quantity *rest = NULL, *zero = quantity_integer(graph, type_basic(BASIC_INT), 0);
    for (size_t i = (size_t)level; i < tests.count; i++)
        rest = condition_both(graph, rest, tests.items[i]);
    zero = quantity_cast(graph, output->value->type, zero);
    VEC_PUSH(graph->arena, pairs->terms,
             (PairTerm){output->cell, quantity_choice(graph, rest, output->value, zero), level});
    return !is_column(output->cell) || (!rest && output->cell->type->kind == TYPE_FLOATING);
}

static void need(Pairs *pairs, const Quantity *quantity, int level)
{
    if (!quantity || pairs->levels[quantity->number] != NO_LEVEL)
        return;
    pairs->levels[quantity->number] = level;
    for (int i = 0; i < MAX_OPERANDS; i++)
        need(pairs, quantity->operands[i], level);
}

static void find_levels(Pairs *pairs)
{
    const Quantities *graph = &pairs->trial.graph;
    pairs->levels = ARENA_ARRAY(graph->arena, int, graph->all.count);
    FOR_EACH(Quantity *const, each, graph->all) {
        Quantity *quantity = *each;
        pairs->levels[quantity->number] = NO_LEVEL;
        quantity->varies = quantity->kind == QUANTITY_INDEX || is_column(quantity->cell);
        for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++)
            quantity->varies |= quantity->operands[i]->varies;
    }
    for (int level = 0; level <= pairs->test_count; level++) {
        if (level < pairs->test_count)
            need(pairs, pairs->tests[level], level);
        FOR_EACH(const PairTerm, term, pairs->terms)
            if (term->level == level)
                need(pairs, term->value, level);
    }
    FOR_EACH(Quantity *const, quantity, graph->all)
        (*quantity)->is_needed = pairs->levels[(*quantity)->number] != NO_LEVEL;
}

/* Its terms come from differences between the partner's coordinates and fixed ones: from two at
 * least, or from one within one array. A sum of squares is no force, so it must also divide, call a
 * function or cut off. */
static bool measures_distances(const Pairs *pairs)
{
    int count = 0;
    bool weighs = false;
    FOR_EACH(Quantity *const, each, pairs->trial.graph.all) {
        const Quantity *step = *each, *left = step->operands[0], *right = step->operands[1];
        if (!step->is_needed || !step->varies || !left || left->type->kind != TYPE_FLOATING)
            continue;
        weighs |= step->kind == QUANTITY_CALL || is_comparison(step->op) ||
                  (is_operation(step, TOKEN_SLASH) && right->varies);
        if (!is_operation(step, TOKEN_MINUS))
            continue;
        const Cell *a = cell_read_by(left), *b = cell_read_by(right);
        if (a && b && is_column(a) != is_column(b))
            count += a->place && b->place && base_equal(a->place->base, b->place->base) ? 2 : 1;
    }
    return count >= 2 && weighs;
}

static bool may_be_read_later(Analysis *analysis, const Loop *loop, const Cell *cell)
{
    const Symbol *variable = cell->place ? cell->place->base.object : cell->variable;
    if (!variable || is_column(cell))
        return true;
    if (!cell->place && !is_live_after(analysis, variable, loop))
        return false;
    return (!cell->place && is_exposed(analysis, variable)) ||
           (cell->place && find_leak(analysis, loop->body, cell->place->base)) ||
           is_needed_after(analysis, loop, variable);
}

static const char *cell_text(Arena *arena, const Cell *cell)
{
    return cell->place ? place_text(arena, cell->place, poly_text) : cell->text;
}

/* False if there is no sum, or if the loop leaves something else behind. */
static bool read_sums(Analysis *analysis, Pairs *pairs, TrialOutputs *outputs)
{
    Trial *trial = &pairs->trial;
    FOR_EACH(Cell *const, each, trial->cells) {
        Cell *cell = *each;
        Quantity *last = trial->contents.of[cell->number];
        if (!cell->is_written || cell->is_local || cell == trial->index || !last)
            continue;
        if (!(number_type(cell->type) && !cell->type->is_enum &&
              read_terms(&trial->graph, last, initial_content(trial, cell),
                         (TrialOutput){OUTPUT_SUM, .cell = cell}, outputs)) &&
            may_be_read_later(analysis, pairs->loop, cell))
            return false;
    }
    return outputs->count;
}

/* Would the loop touch it for each partner of the level? */
static bool is_there(const Pairs *pairs, const Cell *cell, int level)
{
    const Place *element = whole_element(cell->place);
    if (!element->outer)
        return true;
    FOR_EACH(Cell *const, other, pairs->trial.cells) {
        if (!(*other)->place || !place_equal(whole_element((*other)->place), element))
            continue;
        FOR_EACH(Quantity *const, condition, (*other)->touched_if) {
            const Tests tests = tests_of(pairs->trial.graph.arena, *condition);
            if (tests.count <= (size_t)level && (size_t)count_shared(pairs, tests) == tests.count)
                return true;
        }
    }
    return false;
}

static const char *check_inputs(Pairs *pairs)
{
    Arena *arena = pairs->trial.graph.arena;
    FOR_EACH(Quantity *const, each, pairs->trial.graph.all) {
        const Quantity *input = *each;
        const Cell *cell = input->cell;
        if (!input->is_needed)
            continue;
        pairs->has_choices |= input->kind == QUANTITY_CHOICE;
        if (!number_type(input->type) || (cell && (cell->is_local || cell->type->is_enum)))
            return "it uses a pointer, an enumeration, or a variable that may be unset";
        if (cell && cell->is_written)
            return format_string(arena, "'%s' is carried from one pair to the next",
                                 cell_text(arena, cell));
        if (cell && cell->place && !is_there(pairs, cell, pairs->levels[input->number]))
            return format_string(arena, "'%s' is read for only some of the pairs that count",
                                 cell_text(arena, cell));
    }
    return NULL;
}

static bool counts_up_by_one(Arena *arena, const Loop *loop)
{
    const Range *range = loop->body->range;
    int64_t step = 0;
    return loop->node->kind == NODE_FOR && loop->header.start &&
           !loop->header.has_more_conditions && !loop->header.has_more_steps &&
           range->index[FIRST] && range->is_exact && !range->cap && range->low && range->high &&
           range_fixed_step(arena, range, &step) && step == 1;
}

static bool uses_short_array(const Trial *trial)
{
    FOR_EACH(Cell *const, each, trial->cells) {
        const Cell *cell = *each;
        const Type *whole =
            cell->place ? cell->place->outer ? cell->place->outer->type : NULL : cell->type;
        if (whole && whole->kind == TYPE_ARRAY && whole->length == USUAL_DIMENSIONS)
            return true;
    }
    return false;
}

/* Inner loops may count to a variable. If their arrays have room for just three, that is a good
 * guess at it. */
static bool run_pair(Analysis *analysis, Pairs *pairs)
{
    if (run_iteration(analysis, pairs->loop, NULL, 0, &pairs->trial))
        return true;
    pairs->dimensions = pairs->trial.open_count;
    return pairs->dimensions &&
           run_iteration(analysis, pairs->loop, pairs->dimensions, USUAL_DIMENSIONS,
                         &pairs->trial) &&
           uses_short_array(&pairs->trial) &&
           !count_mentions(pairs->loop->header.bound, pairs->dimensions);
}

const Pairs *find_pairs(Analysis *analysis, const Loop *loop)
{
    Arena *arena = analysis->arena;
    const Body *body = loop->body;
    if (body->obstacle || body->has_own_counter || body->premises.count || body->assertions.count ||
        !body->float_operation || !counts_up_by_one(arena, loop))
        return NULL;
    Pairs *pairs = ARENA_NEW(arena, Pairs);
    *pairs = (Pairs){loop, .first = body->range->low,
                     .count = poly_offset(arena, range_extent(arena, body->range), 1),
                     .guard = guard_new(analysis->unit)};
    TrialOutputs outputs = {0};
    if (!run_pair(analysis, pairs) || !read_sums(analysis, pairs, &outputs))
        return NULL;
    choose_tests(pairs, &outputs);
    bool adds_plainly = true, has_own_sum = false;
    FOR_EACH(const TrialOutput, output, outputs) {
        adds_plainly &= add_term(pairs, output);
        has_own_sum |= !is_column(output->cell);
    }
    find_levels(pairs);
    if (!has_own_sum || pairs->terms.count > MAX_TERMS_OF_PAIR || !measures_distances(pairs))
        return NULL;
    pairs->keeps_index = is_live_after(analysis, loop->header.index, loop);
    pairs->has_choices = pairs->test_count > 0;
    pairs->why_not = adds_plainly ? check_inputs(pairs)
                                  : "a partner's sum is an integer, or has tests of its own";
    if (!pairs->why_not)
        pairs->why_not = guard_pairs(analysis, pairs);
    return pairs;
}
