/* Statements and calls. */
#include "analysis/sampling/runner.h"

#include "analysis/expression.h"
#include "analysis/program/world.h"
#include "ast/fold.h"

enum { MAX_STEPS = 20000, MAX_QUANTITIES = 1500 };

/* What comes after a statement: the rest of its block, then that of the blocks around it. */
typedef struct Rest Rest;
struct Rest {
    const Node *next;
    const Rest *outer;
};

const Type *number_type(const Type *type)
{
    if (!type_is_real(type) || type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC))
        return NULL;
    const Type *basic = type_named(type->name);
    if (basic->kind == TYPE_FLOATING)
        return basic == type_basic(BASIC_FLOAT) || basic == type_basic(BASIC_DOUBLE) ? basic : NULL;
    return type_is_integer(basic) && basic->bits <= 64 ? basic : NULL;
}

Quantity *initial_content(Trial *trial, Cell *cell)
{
    const Type *number = number_type(cell->type);
    return quantity_intern(
        &trial->graph,
        (Quantity){QUANTITY_INITIAL, number ? number : type_unknown(), .cell = cell});
}

Quantity *runner_fail(Runner *runner)
{
    runner->has_failed = true;
    return quantity_integer(runner->graph, type_basic(BASIC_INT), 1);
}

bool runner_goes_on(Runner *runner)
{
    runner->has_failed |= ++runner->steps > MAX_STEPS || runner->graph->all.count > MAX_QUANTITIES;
    return !runner->has_failed;
}

void merge_contents(Runner *runner, Quantity *test, const Contents *then)
{
    Trial *trial = runner->trial;
    FOR_EACH(Cell *const, cell, trial->cells) {
        Quantity *first = then->of[(*cell)->number],
                 **second = &trial->contents.of[(*cell)->number];
        if (first == *second || !runner_goes_on(runner))
            continue;
        *second =
            quantity_choice(runner->graph, test, first ? first : initial_content(trial, *cell),
                            *second ? *second : initial_content(trial, *cell));
    }
}

static void run_from(Runner *runner, const Node *statement, const Rest *rest);

static void run_rest(Runner *runner, const Rest *rest)
{
    while (rest && !rest->next)
        rest = rest->outer;
    if (rest)
        run_from(runner, rest->next, &(Rest){rest->next->next, rest->outer});
}

static bool may_jump(const Node *statement)
{
    return holds_kind(statement, NODE_RETURN) || holds_kind(statement, NODE_CONTINUE);
}

/* If an arm may jump, each arm is run to the very end, and they meet only there. */
static void run_branch(Runner *runner, const Node *branch, const Rest *rest)
{
    Quantity *test = run_condition(runner, branch->branch.condition), *path = runner->path;
    if (test->kind == QUANTITY_CONSTANT) {
        run_from(runner, test->bits ? branch->branch.then : branch->branch.otherwise, rest);
        return;
    }
    const Rest *own_rest = may_jump(branch) ? rest : NULL;
    const Contents before = runner->trial->contents;
    runner->path = condition_both(runner->graph, path, test);
    run_from(runner, branch->branch.then, own_rest);
    const Contents then = runner->trial->contents;
    runner->trial->contents = before;
    runner->path = condition_both(runner->graph, path, condition_not(runner->graph, test));
    run_from(runner, branch->branch.otherwise, own_rest);
    runner->path = path;
    merge_contents(runner, test, &then);
    if (!own_rest)
        run_rest(runner, rest);
}

static void refuse_count(Runner *runner, const Quantity *test)
{
    const Cell *count = is_operation(test, TOKEN_LESS) ? cell_read_by(test->operands[1]) : NULL;
    if (count && !count->is_local && count->type->kind == TYPE_INTEGER && !runner->has_failed)
        runner->trial->open_count = count->variable;
    runner_fail(runner);
}

static void unroll(Runner *runner, const Node *loop)
{
    if (may_jump(loop) || !loop->for_loop.condition || !loop->for_loop.step)
        runner_fail(runner);
    run_from(runner, loop->for_loop.init, NULL);
    while (runner_goes_on(runner)) {
        const Quantity *test = run_condition(runner, loop->for_loop.condition);
        if (test->kind != QUANTITY_CONSTANT)
            refuse_count(runner, test);
        else if (!test->bits)
            return;
        run_from(runner, loop->for_loop.body, NULL);
        run_expression(runner, loop->for_loop.step);
    }
}

/* A first run finds what the loop writes. The second starts from no known values there, since an
 * earlier round may have left any; and nothing before the loop may have used those that last. */
static void run_retry(Runner *runner, const Node *loop)
{
    Trial *trial = runner->trial;
    const Contents before = trial->contents;
    const size_t known = trial->graph.all.count, writes = trial->writes.count;
    const Touched touched = runner->touched;
    runner->touched.written = 0;
    run_from(runner, loop->do_loop.body, NULL);
    run_condition(runner, loop->do_loop.condition);
    const uint64_t written = runner->touched.written;
    runner->touched.written |= touched.written;
    trial->contents = before;
    FOR_EACH(Cell *const, cell, trial->cells) {
        if (!(written >> (*cell)->number & 1))
            continue;
        if (!(*cell)->is_local &&
            (before.of[(*cell)->number] || (size_t)initial_content(trial, *cell)->number < known))
            runner_fail(runner);
        trial->contents.of[(*cell)->number] = NULL;
    }
    const Touched first = runner->touched;
    runner->touched.written = 0;
    run_from(runner, loop->do_loop.body, NULL);
    Quantity *is_rejected = run_condition(runner, loop->do_loop.condition);
    if (runner->path || trial->retry.is_accepted || trial->writes.count != writes ||
        runner->touched.written != written)
        runner_fail(runner);
    runner->touched.written |= first.written;
    trial->retry = (Retry){condition_not(runner->graph, is_rejected), written, trial->contents};
}

static void run_do(Runner *runner, const Node *loop)
{
    int64_t repeats = 1;
    const Node *condition = node_strip(loop->do_loop.condition);
    if (may_jump(loop))
        runner_fail(runner);
    else if (condition->kind == NODE_NUMBER && !condition->setting &&
             fold_integer(condition, &repeats) && !repeats)
        run_from(runner, loop->do_loop.body, NULL);
    else
        run_retry(runner, loop);
}

static void run_declaration(Runner *runner, const Node *declaration)
{
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators) {
        const Symbol *variable = declarator->symbol;
        if (!variable || variable->kind != SYMBOL_VARIABLE ||
            variable->storage == STORAGE_EXTERNAL ||
            (runner->notes
                 ? modifies_anything(declarator->init_declarator.declarator) ||
                       holds_kind(declarator->init_declarator.declarator, NODE_CALL)
                 : !is_scalar_type(variable->type) ||
                       holds_kind(declarator->init_declarator.declarator, NODE_ARRAY_DECLARATOR)))
            runner_fail(runner);
        else if (variable->storage == STORAGE_AUTOMATIC && variable->initializer) {
            Quantity *value = run_initializer(runner, variable->type, variable->initializer);
            write_target(runner, (Target){.cell = cell_of_variable(runner, variable)}, value);
        }
    }
}

static void run_return(Runner *runner, const Node *value)
{
    Quantity *result = value ? run_expression(runner, value) : NULL;
    if (!runner->function)
        runner_fail(runner);
    else if (result && runner->result->type->kind != TYPE_VOID)
        write_target(runner, (Target){.cell = runner->result}, result);
}

/* Runs a statement, which may be absent, and then the rest. */
static void run_from(Runner *runner, const Node *statement, const Rest *rest)
{
    if (!runner_goes_on(runner))
        return;
    if (!statement) {
        run_rest(runner, rest);
        return;
    }
    switch (statement->kind) {
    case NODE_BLOCK:
        run_rest(runner, &(Rest){statement->block.items, rest});
        return;
    case NODE_IF:
        run_branch(runner, statement, rest);
        return;
    case NODE_RETURN:
        run_return(runner, statement->return_statement.value);
        return;
    case NODE_CONTINUE:
        return;
    case NODE_FOR:
        unroll(runner, statement);
        break;
    case NODE_DO:
        run_do(runner, statement);
        break;
    case NODE_DECLARATION:
        run_declaration(runner, statement);
        break;
    case NODE_EXPRESSION_STATEMENT:
        if (statement->expression_statement.expression)
            run_expression(runner, statement->expression_statement.expression);
        break;
    default:
        runner_fail(runner);
    }
    run_rest(runner, rest);
}

/* A callee's variables are gone once it returns, so no later choice or operand is to see them. */
static void forget_callee(Runner *runner)
{
    FOR_EACH(Cell *const, cell, runner->trial->cells)
        if ((*cell)->variable == runner->result->variable ||
            ((*cell)->is_local && (*cell)->variable->function == runner->function)) {
            runner->trial->contents.of[(*cell)->number] = NULL;
            runner->touched.read &= ~(UINT64_C(1) << (*cell)->number);
            runner->touched.written &= ~(UINT64_C(1) << (*cell)->number);
        }
}

Quantity *run_call(Runner *runner, const Node *call, Quantity *const *arguments, size_t count)
{
    const Symbol *symbol = callee_of(call);
    const Function *callee = symbol ? function_of(runner->analysis->world, symbol) : NULL;
    if (!callee || callee->is_recursive || callee->parameters.count != count ||
        (count && !symbol->type->has_prototype) || runner->depth == MAX_RUNNER_DEPTH)
        return runner_fail(runner);
    Runner inner = *runner;
    inner.file = callee->file;
    inner.function = callee->node;
    inner.notes = runner->notes ? map_get(&runner->notes->notes_of_call, call) : NULL;
    if (runner->notes && !inner.notes)
        return runner_fail(runner);
    inner.depth++;
    inner.result = cell_of_result(&inner, callee->symbol);
    for (size_t i = 0; i < count; i++)
        write_target(&inner,
                     (Target){.cell = cell_of_variable(&inner, callee->parameters.items[i])},
                     arguments[i]);
    run_from(&inner, callee->node->function.body, NULL);
    Quantity *result = read_target(&inner, (Target){.cell = inner.result});
    if (!inner.has_failed)
        forget_callee(&inner);
    runner->touched = inner.touched;
    runner->steps = inner.steps;
    runner->has_failed = inner.has_failed;
    return result;
}

static bool start_trial(Runner *runner)
{
    const Symbol *index = runner->loop->header.index;
    const Type *counter = index ? number_type(index->type) : NULL;
    Trial *trial = runner->trial;
    *trial = (Trial){.graph.arena = runner->analysis->arena};
    trial->index =
        counter && counter->kind == TYPE_INTEGER ? cell_of_variable(runner, index) : NULL;
    if (!trial->index)
        return false;
    trial->index->is_written = true;
    return true;
}

static void set_index(Trial *trial)
{
    trial->contents.of[trial->index->number] = quantity_intern(
        &trial->graph, (Quantity){QUANTITY_INDEX, .type = number_type(trial->index->type)});
}

bool run_trial(Analysis *analysis, const Loop *loop, Trial *trial)
{
    const Header *header = &loop->header;
    Runner runner = {analysis, loop, trial, &trial->graph, .file = analysis};
    if (!header->start || header->has_more_conditions || header->has_more_steps ||
        header->subtracts || loop->node->kind != NODE_FOR ||
        (header->relation != TOKEN_LESS && header->relation != TOKEN_LESS_EQUAL) ||
        !start_trial(&runner))
        return false;
    const Type *counter = number_type(trial->index->type);
    trial->start = run_conversion(&runner, counter, run_expression(&runner, header->start));
    set_index(trial);
    trial->bound = run_expression(&runner, header->bound);
    trial->step = header->step ? run_expression(&runner, header->step)
                               : quantity_integer(&trial->graph, counter, 1);
    if (runner.touched.written)
        return false;
    run_from(&runner, loop_statement(loop), NULL);
    return !runner.has_failed;
}

bool run_iteration(Analysis *analysis, const Loop *loop, const Symbol *fixed, uint64_t value,
                   Trial *trial)
{
    Runner runner = {analysis, loop, trial, &trial->graph, analysis, .notes = &loop->body->notes};
    if (!start_trial(&runner))
        return false;
    set_index(trial);
    const Cell *cell = fixed ? cell_of_variable(&runner, fixed) : NULL;
    if (cell)
        trial->contents.of[cell->number] =
            quantity_integer(&trial->graph, number_type(cell->type), value);
    run_from(&runner, loop_statement(loop), NULL);
    return !runner.has_failed && !trial->retry.is_accepted && !(cell && cell->is_written);
}
