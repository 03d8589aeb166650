#include "analysis/normal/normal.h"

#include "analysis/assertions/syntax.h"
#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/normal/normalizer.h"
#include "analysis/scalars/usage.h"

enum { MAX_NEST_TOKENS = 2000 };

static bool is_target(const Normalizer *n, const Node *node, const Node *target)
{
    return variable_of(target) ? variable_of(node) == variable_of(target)
                               : is_same_element(n, node, target);
}

/* Gives x = x + e, x = e + x, x = x - e and x -= e the one form x += e. */
NormalStatement canonical_statement(Normalizer *n, NormalStatement statement)
{
    const Node *sum = node_strip(statement.value);
    if (statement.op == TOKEN_ASSIGN &&
        (is_binary(sum, TOKEN_PLUS) || is_binary(sum, TOKEN_MINUS))) {
        const bool is_left = is_target(n, sum->binary.left, statement.target);
        if (is_left ||
            (sum->op == TOKEN_PLUS && is_target(n, sum->binary.right, statement.target))) {
            statement.op = sum->op == TOKEN_PLUS ? TOKEN_PLUS_ASSIGN : TOKEN_MINUS_ASSIGN;
            statement.value = is_left ? sum->binary.right : sum->binary.left;
        }
    }
    if (statement.op == TOKEN_MINUS_ASSIGN && statement.value->type->kind == TYPE_FLOATING) {
        statement.op = TOKEN_PLUS_ASSIGN;
        statement.value = build_negation(n->arena, statement.value);
    }
    return statement;
}

void add_normal_statement(Normalizer *n, const Range *range, const Node *target, TokenKind op,
                          Node *value)
{
    if (op != TOKEN_ASSIGN || !is_same_element(n, target, value))
        VEC_PUSH(n->arena, n->nest->statements,
                 (NormalStatement){range, copy_tree(n, target), op, value});
}

static void set_temporary(Normalizer *n, const Symbol *variable, const Node *value)
{
    const Temporary temporary = {without_temporaries(n, value), n->range, n->nest->statements.count,
                                 false};
    n->failed |= n->accumulator.variable &&
                 (variable == n->accumulator.variable ||
                  (temporary.value && count_mentions(temporary.value, n->accumulator.variable)));
    map_set(n->arena, &n->temporaries, variable,
            arena_copy(n->arena, &temporary, sizeof temporary));
}

static void visit_assignment(Normalizer *n, const Node *assignment)
{
    const Symbol *variable = variable_of(assignment->assign.target);
    if (variable) {
        n->failed |= !is_scalar_type(variable->type);
        if (assignment->op == TOKEN_ASSIGN && !count_mentions(assignment->assign.value, variable))
            set_temporary(n, variable, assignment->assign.value);
        else
            start_accumulating(n, assignment, variable);
        return;
    }
    NormalStatement store = {n->range, without_temporaries(n, assignment->assign.target),
                             assignment->op, without_temporaries(n, assignment->assign.value)};
    n->failed |= !normal_place(n, store.target);
    if (n->failed)
        return;
    store = canonical_statement(n, store);
    if (n->accumulator.variable)
        store_while_accumulating(n, store);
    else
        add_normal_statement(n, n->range, store.target, store.op, store.value);
}

static void visit(Normalizer *n, const Node *node);

/* The header may use temporaries, so it is rebuilt round its own index. */
static Node *rebuild_header(Normalizer *n, const Loop *loop)
{
    Node *init = node_clone(n->arena, loop->node->for_loop.init);
    Node *condition = without_temporaries(n, loop->node->for_loop.condition);
    const Node *start = without_temporaries(n, loop->header.start);
    const Node *step = without_temporaries(n, loop->header.step);
    n->failed |= !start->tokens.end || (step && !step->tokens.end) ||
                 !node_equal(start, loop->header.start) ||
                 (step && !node_equal(step, loop->header.step));
    return node_new(n->arena, NODE_FOR, init, condition,
                    node_clone(n->arena, loop->node->for_loop.step), NULL);
}

static void visit_loop(Normalizer *n, const Loop *loop)
{
    const Range *range = map_get(&n->body->range_of_loop, loop), *outer = n->range;
    int64_t step = 0;
    if (!range->is_exact || !loop->header.start || loop->header.has_more_steps ||
        !poly_is_invariant(range->low) || !poly_is_invariant(range->high) ||
        !range_fixed_step(n->arena, range, &step) || (step != 1 && step != -1)) {
        n->failed = true;
        return;
    }
    const Writes writes = writes_in(n->analysis, loop->node->tokens);
    for (size_t i = 0; i < writes.count; i++) {
        Temporary *temporary = map_get(&n->temporaries, writes.items[i].variable);
        if (temporary)
            temporary->is_stale = true;
    }
    n->range = range;
    VEC_PUSH(n->arena, n->nest->ranges, range);
    VEC_PUSH(n->arena, n->nest->headers, rebuild_header(n, loop));
    visit(n, loop_statement(loop));
    n->failed |= n->accumulator.variable && n->accumulator.start.range == range;
    n->range = outer;
}

static void visit(Normalizer *n, const Node *node)
{
    const Node *expression = node->kind == NODE_EXPRESSION_STATEMENT
                                 ? node_strip(node->expression_statement.expression)
                                 : NULL;
    if (n->failed || (node->kind == NODE_EXPRESSION_STATEMENT && !expression))
        return;
    if (expression && expression->kind == NODE_ASSIGN) {
        visit_assignment(n, expression);
    } else if (node->kind == NODE_FOR) {
        visit_loop(n, analysis_loop(n->analysis, node));
    } else if (node->kind == NODE_BLOCK || node->kind == NODE_PREFIXED) {
        FOR_EACH_CHILD(child, node)
            if (!is_assertion_pragma(n->analysis->unit, child))
                visit(n, child);
    } else if (node->kind == NODE_DECLARATION) {
        FOR_EACH_ITEM(declarator, node->declaration.declarators) {
            const Node *value = declarator->init_declarator.initializer;
            n->failed |= !is_scalar_type(declarator->symbol->type) ||
                         (value && value->kind == NODE_INITIALIZER_LIST);
            set_temporary(n, declarator->symbol, value);
        }
    } else {
        n->failed = true;
    }
}

/* Substitution may have moved a name to where an index of the same name hides it. */
static bool names_hidden_variable(const Node *node, const Range *innermost)
{
    for (const Range *range = innermost; range && node->kind == NODE_IDENTIFIER;
         range = range->parent)
        if (node->name == range->loop->header.index->name &&
            node->symbol != range->loop->header.index)
            return true;
    FOR_EACH_CHILD(child, node)
        if (names_hidden_variable(child, innermost))
            return true;
    return false;
}

static bool find_written_array(const Body *body, Base *written)
{
    FOR_EACH(const Access, access, body->accesses) {
        if (!access->writes || access->names_scalar)
            continue;
        if (written->kind == BASE_UNKNOWN)
            *written = access->place->base;
        if (!base_equal(*written, access->place->base))
            return false;
    }
    return written->kind != BASE_UNKNOWN;
}

/* The normal form has only counted loops, and subscripts that follow their indices. */
static bool is_regular(const Body *body)
{
    FOR_EACH(const Access, access, body->accesses)
        if (access->place->base.kind == BASE_ROWS || !place_follows_indices(access->place))
            return false;
    return !body->has_own_counter && !body->inductions.count && !body->premises.count &&
           !body->callees.count && !body->assertions.count;
}

const NormalNest *normalize_nest(Analysis *analysis, const Loop *loop)
{
    Normalizer n = {.analysis = analysis, .arena = analysis->arena, .body = loop->body};
    if (loop->body->obstacle || loop->body->static_local || !is_regular(loop->body) ||
        loop->node->tokens.end - loop->node->tokens.begin > MAX_NEST_TOKENS ||
        !find_written_array(loop->body, &n.written))
        return NULL;
    n.nest = ARENA_NEW(n.arena, NormalNest);
    n.nest->loop = loop;
    visit_loop(&n, loop);
    FOR_EACH(const NormalStatement, statement, n.nest->statements)
        n.failed =
            n.failed || names_hidden_variable(normal_statement_tree(n.arena, n.nest, statement),
                                              statement->range);
    return n.failed ? NULL : n.nest;
}

bool is_nest_invariant(const NormalNest *nest, const Node *node)
{
    const Place *place = map_get(&nest->place_of_node, node);
    if (place && !place_is_invariant(place))
        return false;
    FOR_EACH(const Range *const, range, nest->ranges)
        if (node->kind == NODE_IDENTIFIER && node->symbol == (*range)->loop->header.index)
            return false;
    FOR_EACH_CHILD(child, node)
        if (!is_nest_invariant(nest, child))
            return false;
    return true;
}

const Node *normal_statement_tree(Arena *arena, const NormalNest *nest,
                                  const NormalStatement *statement)
{
    Node *assignment = node_new(arena, NODE_ASSIGN, node_clone(arena, statement->target),
                                node_clone(arena, statement->value), NULL, NULL);
    assignment->op = statement->op;
    Node *tree = node_new(arena, NODE_EXPRESSION_STATEMENT, assignment, NULL, NULL, NULL);
    for (size_t i = nest->ranges.count; i-- > 0;) {
        if (!range_encloses(nest->ranges.items[i], statement->range))
            continue;
        Node *header = node_clone(arena, nest->headers.items[i]);
        header->for_loop.body = tree;
        tree = tree->parent = header;
    }
    return tree;
}
