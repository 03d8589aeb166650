#include "analysis/sampling/sampling.h"

#include "analysis/library.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "analysis/settings.h"

enum { MAX_OUTPUTS = 64, MAX_FACTOR = 1 << 20 };

typedef struct {
    Analysis *analysis;
    Sampling *sampling;
    Trial *trial;
    Quantities *graph;
    int visits;
} Finder;

static void classify(Quantities *graph)
{
    FOR_EACH(Quantity *const, each, graph->all) {
        Quantity *quantity = *each;
        quantity->varies = quantity->kind == QUANTITY_INDEX || quantity->kind == QUANTITY_ELEMENT ||
                           (quantity->kind == QUANTITY_INITIAL &&
                            (quantity->cell->is_written || quantity->cell->is_local));
        quantity->is_late = false;
        for (int i = 0; i < MAX_OPERANDS && quantity->operands[i]; i++) {
            quantity->varies |= quantity->operands[i]->varies;
            quantity->is_late |= quantity->operands[i]->is_late;
        }
        quantity->is_late |= quantity->varies && quantity->kind == QUANTITY_CALL &&
                             call_kind(quantity->call) == CALL_MATH;
    }
}

static void add_output(Finder *finder, TrialOutput output)
{
    VEC_PUSH(finder->graph->arena, finder->sampling->outputs, output);
}

/* Takes apart choices between `old` and something new. Gives NULL if it is always `old`. */
static Quantity *read_change(Finder *finder, Quantity *last, const Quantity *old, Quantity **when)
{
    *when = NULL;
    if (last == old)
        return NULL;
    if (last->kind != QUANTITY_CHOICE || ++finder->visits > MAX_OUTPUTS * 4)
        return last;
    Quantities *graph = finder->graph;
    Quantity *test = last->operands[0], *then_when = NULL, *otherwise_when = NULL;
    Quantity *then = read_change(finder, last->operands[1], old, &then_when);
    Quantity *otherwise = read_change(finder, last->operands[2], old, &otherwise_when);
    Quantity *first = condition_both(graph, test, then_when);
    Quantity *second = condition_both(graph, condition_not(graph, test), otherwise_when);
    if (!then || !otherwise) {
        *when = then ? first : second;
        return then ? then : otherwise;
    }
    if (then_when || otherwise_when)
        *when = quantity_binary(graph, TOKEN_BAR, first, second);
    return quantity_choice(graph, test, then, otherwise);
}

bool is_reachable(const Analysis *analysis, const Cell *cell)
{
    while (cell->field)
        cell = cell->parent;
    return cell->is_pointed || is_exposed(analysis, cell->variable);
}

static bool may_be_read_later(const Finder *finder, const Cell *cell)
{
    const Symbol *variable = cell->variable;
    return !cell->is_local && (!variable || variable->storage != STORAGE_AUTOMATIC ||
                               is_exposed(finder->analysis, variable) ||
                               is_named_in_other_builds(finder->analysis->world, variable) ||
                               is_live_after(finder->analysis, variable, finder->sampling->loop));
}

/* A variable that is none of these is caught later, if any output is made from its old value. */
static void read_variable(Finder *finder, Cell *cell)
{
    Sampling *sampling = finder->sampling;
    Quantity *last = finder->trial->contents.of[cell->number];
    const Quantity *old = initial_content(finder->trial, cell);
    if (!last || old->stream)
        return;
    if (read_terms(finder->graph, last, old, (TrialOutput){OUTPUT_SUM, .cell = cell},
                   &sampling->outputs))
        return;
    finder->visits = 0;
    TrialOutput output = {OUTPUT_LAST, .cell = cell};
    output.value = read_change(finder, last, old, &output.condition);
    if (output.value && may_be_read_later(finder, cell))
        add_output(finder, output);
}

bool read_affine(const Quantity *number, int64_t *stride, int64_t *offset)
{
    int64_t strides[2] = {0}, offsets[2] = {0};
    *stride = number->kind == QUANTITY_INDEX;
    *offset = (int64_t)number->bits;
    if (number->kind == QUANTITY_INDEX || is_natural(number))
        return number->bits < MAX_FACTOR;
    if (number->type->kind != TYPE_INTEGER)
        return false;
    /* Only a narrow unsigned type could wrap round to another element. */
    if (number->type->is_unsigned && number->type->bits < 64)
        return false;
    if (number->kind == QUANTITY_CAST)
        return type_size(number->type) >=
                   type_size(number->operands[0]->type) + (number->type->bits < 64) &&
               read_affine(number->operands[0], stride, offset);
    if (number->kind != QUANTITY_BINARY || number->operands[0] == number->operands[1] ||
        !read_affine(number->operands[0], &strides[0], &offsets[0]) ||
        !read_affine(number->operands[1], &strides[1], &offsets[1]))
        return false;
    const int sign = number->op == TOKEN_MINUS ? -1 : 1;
    if (number->op == TOKEN_STAR && !(strides[0] && strides[1])) {
        *stride = strides[0] * offsets[1] + strides[1] * offsets[0];
        *offset = offsets[0] * offsets[1];
    } else if (number->op == TOKEN_PLUS || number->op == TOKEN_MINUS) {
        *stride = strides[0] + sign * strides[1];
        *offset = offsets[0] + sign * offsets[1];
    } else {
        return false;
    }
    return *stride >= 0 && *stride<MAX_FACTOR && * offset> - MAX_FACTOR && *offset < MAX_FACTOR;
}

/* An array is either read or written, and no two trials write the same element. */
static bool add_walk(Finder *finder, const Quantity *element, bool is_written)
{
    ArrayWalk wanted = {element->cell, .is_written = is_written}, *walk = NULL;
    if (!read_affine(element->operands[0], &wanted.stride, &wanted.least))
        return false;
    wanted.most = wanted.least;
    FOR_EACH(ArrayWalk, known, finder->sampling->walks)
        walk = known->array == wanted.array ? known : walk;
    if (!walk) {
        VEC_PUSH(finder->graph->arena, finder->sampling->walks, wanted);
        walk = &VEC_LAST(finder->sampling->walks);
    }
    walk->least = wanted.least < walk->least ? wanted.least : walk->least;
    walk->most = wanted.most > walk->most ? wanted.most : walk->most;
    return walk->is_written == is_written && walk->stride == wanted.stride &&
           (!is_written ||
            walk->most - walk->least < walk->stride * (int64_t)finder->trial->step->bits);
}

static bool read_array_write(Finder *finder, const ArrayWrite *write)
{
    TrialOutput output = {OUTPUT_TALLY, write->element->cell, write->condition,
                          .subscript = write->element->operands[0]};
    if (is_made_from(finder->graph, write->value, write->element))
        return output.cell->variable && output.cell->type->kind == TYPE_ARRAY &&
               output.cell->type->length > 0 &&
               read_terms(finder->graph, write->value, write->element, output,
                          &finder->sampling->outputs);
    output.kind = OUTPUT_STORE;
    output.value = write->value;
    add_output(finder, output);
    return add_walk(finder, write->element, true);
}

/* Can `condition` hold only if `filter` does? If so, gives what else it asks for. */
static bool split_off(Quantities *graph, Quantity *condition, const Quantity *filter,
                      Quantity **rest)
{
    *rest = NULL;
    if (!condition || condition == filter)
        return condition != NULL;
    if (!is_operation(condition, TOKEN_AMPERSAND) ||
        !split_off(graph, condition->operands[0], filter, rest))
        return false;
    *rest = condition_both(graph, *rest, condition->operands[1]);
    return true;
}

static bool is_late(const TrialOutput *output)
{
    return output->value->is_late || (output->condition && output->condition->is_late) ||
           (output->subscript && output->subscript->is_late);
}

/* The outputs of one cell keep their order, so they must all be on one side of the filter. */
static bool can_filter(const Finder *finder, const Quantity *filter)
{
    const Sampling *sampling = finder->sampling;
    Quantity *rest = NULL;
    FOR_EACH(const TrialOutput, output, sampling->outputs) {
        const bool passes = split_off(finder->graph, output->condition, filter, &rest);
        if (is_late(output) && !passes)
            return false;
        FOR_EACH(const TrialOutput, other, sampling->outputs)
            if (other->cell == output->cell &&
                passes != split_off(finder->graph, other->condition, filter, &rest))
                return false;
    }
    return !filter->is_late && filter->varies;
}

/* Of nested tests, the innermost that will do. */
static void find_filter(Finder *finder)
{
    Sampling *sampling = finder->sampling;
    Quantity *filter = NULL, *rest = NULL;
    FOR_EACH(const TrialOutput, output, sampling->outputs)
        filter = !filter && is_late(output) ? output->condition : filter;
    while (filter && !can_filter(finder, filter))
        filter = is_operation(filter, TOKEN_AMPERSAND) ? filter->operands[0] : NULL;
    if (!filter)
        return;
    sampling->filter = filter;
    FOR_EACH(TrialOutput, output, sampling->outputs) {
        output->is_filtered = split_off(finder->graph, output->condition, filter, &rest);
        output->condition = output->is_filtered ? rest : output->condition;
    }
}

/* Adding -0.0 changes no number, so a sum needs no branch. */
static void drop_conditions_of_sums(Finder *finder)
{
    FOR_EACH(TrialOutput, output, finder->sampling->outputs) {
        const Type *type = output->value->type;
        const bool is_float = type->kind == TYPE_FLOATING;
        finder->sampling->sums_floats |= is_float && output->kind <= OUTPUT_TALLY;
        if (output->kind != OUTPUT_SUM)
            continue;
        output->value = quantity_choice(finder->graph, output->condition, output->value,
                                        is_float ? quantity_real(finder->graph, type, -0.0)
                                                 : quantity_integer(finder->graph, type, 0));
        output->condition = NULL;
    }
}

bool is_plain_store(const TrialOutput *output)
{
    return output->kind == OUTPUT_STORE && !output->condition && !output->is_filtered;
}

static void need(Quantity *quantity)
{
    if (!quantity || quantity->is_needed)
        return;
    quantity->is_needed = true;
    for (int i = 0; i < MAX_OPERANDS && !quantity->stream && !quantity->cell; i++)
        need(quantity->operands[i]);
}

static void find_needs(Sampling *sampling)
{
    need(sampling->trial.start);
    need(sampling->trial.bound);
    need(sampling->filter);
    need(sampling->trial.retry.is_accepted);
    FOR_EACH(const Stream *const, stream, sampling->streams) {
        need((*stream)->multiplier);
        need((*stream)->increment);
        need((*stream)->upper_half);
    }
    FOR_EACH(const TrialOutput, output, sampling->outputs) {
        need(output->condition);
        need(is_plain_store(output) ? NULL : output->subscript);
        need(output->value);
    }
}

static const char *check_inputs(Finder *finder)
{
    Arena *arena = finder->graph->arena;
    FOR_EACH(Quantity *const, each, finder->graph->all) {
        const Quantity *input = *each;
        if (!input->is_needed || input->stream)
            continue;
        if (!number_type(input->type) || (input->kind == QUANTITY_INITIAL && input->cell->is_local))
            return "it uses a pointer as a number, or a variable that may be unset";
        if (input->kind == QUANTITY_INITIAL && input->varies)
            return format_string(arena, "'%s' is carried from one trial to the next",
                                 input->cell->text);
        if (input->kind == QUANTITY_ELEMENT && (!input->is_sure || !add_walk(finder, input, false)))
            return format_string(arena, "'%s' is not just read, in order, by every trial",
                                 input->cell->text);
        finder->sampling->has_slow_calls |= input->is_late;
    }
    return NULL;
}

static bool implies(const Quantity *known, const Quantity *condition)
{
    return !condition || known == condition ||
           (known && is_operation(known, TOKEN_AMPERSAND) &&
            (implies(known->operands[0], condition) || implies(known->operands[1], condition)));
}

/* Every trial that passes the filter makes every call, also one that the loop hardly ever makes. */
static bool may_waste_calls(const Sampling *sampling)
{
    int excess = 0;
    FOR_EACH(Quantity *const, each, sampling->trial.graph.all) {
        const Quantity *call = *each;
        if (call->kind == QUANTITY_CALL && call->is_needed && call->varies &&
            call_kind(call->call) == CALL_MATH && !calls_family(call->call, "sqrt"))
            excess += implies(sampling->filter, call->reached_if) ? -1 : 1;
    }
    return excess > 0;
}

/* Each trial changes it and puts it back, so it is no output, and is not checked for overlap. */
static bool is_borrowed(const Finder *finder, Cell *cell)
{
    FOR_EACH(const TrialOutput, output, finder->sampling->outputs)
        if (output->cell == cell)
            return false;
    return cell->is_written && !cell->is_local && cell != finder->trial->index &&
           !initial_content(finder->trial, cell)->stream;
}

/* What has an address and a size is checked for overlap at run time. A tally has no known size,
 * and a pointer is only read once. */
static const char *check_memory(const Finder *finder)
{
    const Analysis *analysis = finder->analysis;
    bool follows_pointers = false;
    FOR_EACH(const ArrayWalk, walk, finder->sampling->walks)
        follows_pointers |= walk->array->type->kind == TYPE_POINTER || walk->array->is_pointed;
    FOR_EACH(Cell *const, cell, finder->trial->cells) {
        follows_pointers |= (*cell)->is_pointed;
        if ((*cell)->is_pointed && (*cell)->type->kind != TYPE_RECORD && !(*cell)->is_sure)
            return "it follows a pointer only under a condition";
        if (!(*cell)->is_local && (*cell)->type->is_enum)
            return "it uses a variable of an enumerated type";
    }
    FOR_EACH(Cell *const, cell, finder->trial->cells)
        if (follows_pointers && is_borrowed(finder, *cell) && is_reachable(analysis, *cell))
            return "one of its pointers might reach what it writes";
    FOR_EACH(const TrialOutput, output, finder->sampling->outputs) {
        const Type *type = output->subscript ? output->cell->type->base : output->cell->type;
        FOR_EACH(const ArrayWalk, walk, finder->sampling->walks)
            if (output->kind == OUTPUT_TALLY && walk->array == output->cell)
                return "it does more with a tally than add to it";
        if (follows_pointers &&
            (type_size(type) == 1 || !analysis->options.trusts_types ||
             (output->kind == OUTPUT_TALLY && is_reachable(analysis, output->cell))))
            return "one of its pointers might reach what it writes";
    }
    return NULL;
}

/* Each round of the retry loop becomes a trial, and a rejected one must only step the streams. */
static const char *apply_retry(Finder *finder)
{
    Trial *trial = finder->trial;
    const Retry *retry = &trial->retry;
    FOR_EACH(Cell *const, cell, trial->cells) {
        if ((*cell)->is_local || !(*cell)->is_written)
            continue;
        const Quantity *old = initial_content(trial, *cell),
                       *left = retry->contents.of[(*cell)->number];
        const bool is_retried = retry->written >> (*cell)->number & 1;
        if (old->stream && (!is_retried || left != trial->contents.of[(*cell)->number]))
            return "it draws outside its rejection loop";
        if (!old->stream && is_retried && (!left || is_made_from(finder->graph, left, old)))
            return "its rejection loop leaves more behind than a seed";
    }
    FOR_EACH(TrialOutput, output, finder->sampling->outputs)
        output->condition = condition_both(finder->graph, retry->is_accepted, output->condition);
    return retry->is_accepted->is_late || !retry->is_accepted->varies ||
                   !finder->sampling->streams.count
               ? "its rejection loop has no simple test"
               : NULL;
}

/* Which iteration a round belongs to is not known until all the rounds before it are made. */
static bool needs_index(const Sampling *sampling)
{
    FOR_EACH(Quantity *const, quantity, sampling->trial.graph.all)
        if ((*quantity)->kind == QUANTITY_INDEX && (*quantity)->is_needed)
            return true;
    return sampling->walks.count;
}

static const char *read_outputs(Finder *finder)
{
    Trial *trial = finder->trial;
    if (trial->start->varies || trial->bound->varies || trial->bound->type->kind != TYPE_INTEGER ||
        !is_natural(trial->step) || !trial->step->bits || trial->step->bits >= MAX_FACTOR)
        return "the number of trials is not known beforehand";
    finder->sampling->keeps_index = may_be_read_later(finder, trial->index);
    if (finder->sampling->keeps_index && trial->index->variable->function &&
        is_register(trial->index->variable))
        return "its index has no address";
    FOR_EACH(Cell *const, cell, trial->cells)
        if ((*cell)->is_written && !(*cell)->is_local && *cell != trial->index)
            read_variable(finder, *cell);
    FOR_EACH(const ArrayWrite, write, trial->writes)
        if (!read_array_write(finder, write))
            return format_string(finder->graph->arena,
                                 "'%s' is neither filled in order nor an array of tallies",
                                 write->element->cell->text);
    if (finder->sampling->outputs.count > MAX_OUTPUTS)
        return "it has too many results";
    classify(finder->graph);
    const char *why_not = trial->retry.is_accepted ? apply_retry(finder) : NULL;
    if (why_not)
        return why_not;
    classify(finder->graph);
    find_filter(finder);
    drop_conditions_of_sums(finder);
    classify(finder->graph);
    find_needs(finder->sampling);
    why_not = check_inputs(finder);
    if (!why_not && trial->retry.is_accepted && needs_index(finder->sampling))
        return "it uses its index after a rejection loop";
    if (!why_not && may_waste_calls(finder->sampling))
        return "most of its math calls are made by only some of the trials";
    return why_not ? why_not : check_memory(finder);
}

const Sampling *find_sampling(Analysis *analysis, const Loop *loop, const char **why_not)
{
    Sampling *sampling = ARENA_NEW(analysis->arena, Sampling);
    Trial *trial = &sampling->trial;
    sampling->analysis = analysis;
    sampling->loop = loop;
    if (!run_trial(analysis, loop, trial))
        return NULL;
    classify(&trial->graph);
    FOR_EACH(Cell *const, cell, trial->cells) {
        const bool may_be_state =
            !(*cell)->is_local && *cell != trial->index && trial->contents.of[(*cell)->number];
        const Stream *stream = may_be_state ? find_stream(trial, *cell) : NULL;
        if (stream)
            VEC_PUSH(analysis->arena, sampling->streams, stream);
    }
    const char *refusal = read_outputs(&(Finder){analysis, sampling, trial, &trial->graph, 0});
    *why_not = sampling->streams.count ? refusal : NULL;
    return refusal ? NULL : sampling;
}
