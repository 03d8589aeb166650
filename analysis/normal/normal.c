#include "analysis/normal/normal.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/scalars/usage.h"
#include "ast/fold.h"

/* Substitution can double an expression at each step. */
enum { MAX_NEST_TOKENS = 2000, MAX_NODES = 20000 };

typedef struct {
    Node *value;        /* NULL if it has none that we know */
    const Range *range; /* where it was assigned */
    size_t statements_before;
    bool is_stale; /* a loop that we have entered since changes it */
} Temporary;

/* s = start; for (...) s += term;   waiting for the statement that stores s */
typedef struct {
    const Symbol *variable;
    Temporary start;
    Node *term;
    const Range *term_range;
} Accumulator;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Body *body;
    NormalNest *nest;
    Base written;
    const Range *range;
    Map temporaries;
    Accumulator accumulator;
    int nodes;
    bool failed;
} Normalizer;

static const Place *place_of(const Normalizer *n, const Node *node)
{
    return map_get(&n->nest->place_of_node, node_strip(node));
}

static bool is_same_element(const Normalizer *n, const Node *a, const Node *b)
{
    return place_of(n, a) && place_of(n, b) && place_equal(place_of(n, a), place_of(n, b));
}

static bool reads_written_array(const Normalizer *n, const Node *node)
{
    const Place *place = map_get(&n->nest->place_of_node, node);
    if (place && base_equal(place->base, n->written))
        return true;
    FOR_EACH_CHILD(child, node)
        if (reads_written_array(n, child))
            return true;
    return false;
}

/* Gives what a variable is to be replaced by, or NULL to keep it. */
typedef Node *Replacer(Normalizer *n, const Symbol *variable, Node *closure);

static Node *rewrite(Normalizer *n, const Node *node, Replacer *replace, Node *closure)
{
    n->failed |=
        ++n->nodes > MAX_NODES || modified_operand(node) || node->kind == NODE_STATEMENT_EXPRESSION;
    const bool is_variable = node->kind == NODE_IDENTIFIER && variable_of(node);
    Node *replacement =
        is_variable && replace && !n->failed ? replace(n, node->symbol, closure) : NULL;
    if (replacement)
        return build_operand(n->arena, rewrite(n, replacement, NULL, NULL));

    Node *copy = arena_copy(n->arena, node, sizeof *node);
    copy->parent = copy->next = NULL;
    for (int slot = 0; slot < MAX_KIDS && !n->failed; slot++) {
        Node **link = &copy->kids[slot];
        FOR_EACH_ITEM(child, node->kids[slot]) {
            *link = rewrite(n, child, replace, closure);
            (*link)->parent = copy;
            /* A node that has changed no longer has a spelling in the file. */
            if ((*link)->tokens.begin != child->tokens.begin ||
                (*link)->tokens.end != child->tokens.end)
                copy->tokens = (TokenRange){0};
            link = &(*link)->next;
        }
    }
    const Place *place = map_get(&n->nest->place_of_node, node);
    if (!place && !is_variable)
        place = map_get(&n->body->place_of_node, node);
    if (place)
        map_set(n->arena, &n->nest->place_of_node, copy, place);
    return copy;
}

static bool is_index_here(const Normalizer *n, const Symbol *variable)
{
    for (const Range *range = n->range; range; range = range->parent)
        if (range->loop->header.index == variable)
            return true;
    return false;
}

static Node *temporary_value(Normalizer *n, const Symbol *variable, Node *closure)
{
    (void)closure;
    if (variable == n->accumulator.variable || is_index_here(n, variable) ||
        !count_writes(n->analysis, variable, n->nest->loop->node->tokens))
        return NULL;
    const Temporary *temporary = map_get(&n->temporaries, variable);
    if (!temporary || !temporary->value || temporary->is_stale ||
        !range_encloses(temporary->range, n->range)) {
        n->failed = true;
        return NULL;
    }
    /* A copy of an element is only as good as the element, until something is stored. */
    n->failed |=
        reads_written_array(n, temporary->value) &&
        (temporary->range != n->range || temporary->statements_before != n->nest->statements.count);
    const Type *from = temporary->value->type, *to = variable->type;
    if (to->kind == TYPE_POINTER)
        n->failed |=
            !from->base || !type_same(from->base, to->base) || type_has_variable_size(to->base);
    else if (!type_same(from, to) && to->name)
        return build_cast(n->analysis->unit->context, to, temporary->value);
    return temporary->value;
}

static Node *accumulator_value(Normalizer *n, const Symbol *variable, Node *value)
{
    return variable == n->accumulator.variable ? value : NULL;
}

static Node *substituted(Normalizer *n, const Node *node)
{
    return node ? rewrite(n, node, temporary_value, NULL) : NULL;
}

static Node *copy_of(Normalizer *n, const Node *node)
{
    return rewrite(n, node, NULL, NULL);
}

static bool is_target(const Normalizer *n, const Node *node, const Node *target)
{
    return variable_of(target) ? variable_of(node) == variable_of(target)
                               : is_same_element(n, node, target);
}

/* Gives x = x + e, x = e + x, x = x - e and x -= e the one form x += e. */
static NormalStatement canonical(Normalizer *n, NormalStatement statement)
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

static void add_statement(Normalizer *n, const Range *range, const Node *target, TokenKind op,
                          Node *value)
{
    if (op != TOKEN_ASSIGN || !is_same_element(n, target, value))
        VEC_PUSH(n->arena, n->nest->statements,
                 (NormalStatement){range, copy_of(n, target), op, value});
}

/* alpha * s, and the like: then the factors can be moved into the sum. */
static bool is_multiple_of(const Node *node, const Symbol *variable)
{
    node = node_strip(node);
    if (node->kind == NODE_UNARY && node->op == TOKEN_MINUS)
        return is_multiple_of(node->unary.operand, variable);
    if (is_binary(node, TOKEN_STAR))
        return is_multiple_of(node->binary.left, variable) ||
               is_multiple_of(node->binary.right, variable);
    return variable_of(node) == variable;
}

/* c = beta * c + alpha * s   is   c = beta * c;  c += alpha * s */
static NormalStatement peel_addend(Normalizer *n, NormalStatement store)
{
    const Node *sum = node_strip(store.value);
    if (store.op != TOKEN_ASSIGN || !(is_binary(sum, TOKEN_PLUS) || is_binary(sum, TOKEN_MINUS)))
        return store;
    const bool is_left = count_mentions(sum->binary.left, n->accumulator.variable);
    Node *right =
        sum->op == TOKEN_MINUS ? build_negation(n->arena, sum->binary.right) : sum->binary.right;
    add_statement(n, n->range, store.target, TOKEN_ASSIGN, is_left ? right : sum->binary.left);
    return (NormalStatement){store.range, store.target, TOKEN_PLUS_ASSIGN,
                             is_left ? sum->binary.left : right};
}

static bool is_zero_in_every_build(const Unit *unit, const Node *node)
{
    node = node_strip(node);
    if (node->kind == NODE_CAST)
        return is_zero_in_every_build(unit, node->cast.operand);
    double value = 1;
    if (node->kind != NODE_NUMBER || !fold_real(node, &value))
        return false;
    const NamedConstant *constant = unit->input->tokens.items[node->tokens.begin].constant;
    return value == 0 && !(constant && constant->is_overridable);
}

/* c = f(s): the element can hold the sum all along, and f is applied to it afterwards. */
static void accumulate_in_place(Normalizer *n, NormalStatement store)
{
    const Accumulator *sum = &n->accumulator;
    add_statement(n, n->range, store.target, TOKEN_ASSIGN, sum->start.value);
    add_statement(n, sum->term_range, store.target, TOKEN_PLUS_ASSIGN, sum->term);
    add_statement(n, n->range, store.target, TOKEN_ASSIGN,
                  rewrite(n, store.value, accumulator_value, store.target));
}

/* c += alpha * s: the element's old value is needed, so each term is scaled and added to it. That
 * takes a sum that starts from zero, and a store that is linear in it. */
static void accumulate_on_top(Normalizer *n, NormalStatement store)
{
    const Accumulator *sum = &n->accumulator;
    n->failed |= count_mentions(store.value, sum->variable) != 1 ||
                 !is_zero_in_every_build(n->analysis->unit, sum->start.value);
    store = peel_addend(n, store);
    n->failed |= store.op != TOKEN_PLUS_ASSIGN || !is_multiple_of(store.value, sum->variable) ||
                 reads_written_array(n, store.value);
    add_statement(n, sum->term_range, store.target, TOKEN_PLUS_ASSIGN,
                  rewrite(n, store.value, accumulator_value, sum->term));
}

static void store_while_accumulating(Normalizer *n, NormalStatement store)
{
    const Accumulator *sum = &n->accumulator;
    /* Inside the summing loop, or in a subscript, a store would see a partial sum. */
    n->failed |= sum->start.range != n->range || count_mentions(store.target, sum->variable);
    if (!count_mentions(store.value, sum->variable)) {
        /* As in c *= beta. The sum is put off past it, which its start must not notice. */
        n->failed |= reads_written_array(n, sum->start.value);
        add_statement(n, n->range, store.target, store.op, store.value);
        return;
    }
    /* A wider sum rounds less often than the element would. */
    n->failed |= !type_same(sum->variable->type, store.target->type);
    if (store.op == TOKEN_ASSIGN && !reads_written_array(n, store.value))
        accumulate_in_place(n, store);
    else
        accumulate_on_top(n, store);
    n->accumulator = (Accumulator){0};
}

static void set_temporary(Normalizer *n, const Symbol *variable, const Node *value)
{
    const Temporary temporary = {substituted(n, value), n->range, n->nest->statements.count, false};
    n->failed |= n->accumulator.variable &&
                 (variable == n->accumulator.variable ||
                  (temporary.value && count_mentions(temporary.value, n->accumulator.variable)));
    map_set(n->arena, &n->temporaries, variable,
            arena_copy(n->arena, &temporary, sizeof temporary));
}

static void assign_scalar(Normalizer *n, const Node *assignment, const Symbol *variable)
{
    if (assignment->op == TOKEN_ASSIGN && !count_mentions(assignment->assign.value, variable)) {
        set_temporary(n, variable, assignment->assign.value);
        return;
    }
    /* One floating-point sum at a time, whose start is still as it was when it was set. */
    const Temporary *start = map_get(&n->temporaries, variable);
    if (n->accumulator.variable || !start || !start->value ||
        variable->type->kind != TYPE_FLOATING ||
        start->statements_before != n->nest->statements.count ||
        !range_encloses(start->range, n->range)) {
        n->failed = true;
        return;
    }
    n->accumulator = (Accumulator){variable, *start, NULL, n->range};
    map_set(n->arena, &n->temporaries, variable, NULL);
    const NormalStatement update =
        canonical(n, (NormalStatement){n->range, assignment->assign.target, assignment->op,
                                       substituted(n, assignment->assign.value)});
    n->accumulator.term = update.value;
    /* Its terms will be added later than they were, so nothing that they read may change. */
    n->failed |= update.op != TOKEN_PLUS_ASSIGN || count_mentions(update.value, variable) ||
                 reads_written_array(n, update.value);
}

static void visit_assignment(Normalizer *n, const Node *assignment)
{
    const Symbol *variable = variable_of(assignment->assign.target);
    if (variable) {
        n->failed |= !is_scalar_type(variable->type);
        assign_scalar(n, assignment, variable);
        return;
    }
    NormalStatement store = {n->range, substituted(n, assignment->assign.target), assignment->op,
                             substituted(n, assignment->assign.value)};
    n->failed |= !place_of(n, store.target);
    if (n->failed)
        return;
    store = canonical(n, store);
    if (n->accumulator.variable)
        store_while_accumulating(n, store);
    else
        add_statement(n, n->range, store.target, store.op, store.value);
}

static void visit(Normalizer *n, const Node *node);

/* The header may use temporaries, so it is rebuilt round its own index. */
static Node *rebuild_header(Normalizer *n, const Loop *loop)
{
    Node *init = node_clone(n->arena, loop->node->for_loop.init);
    Node *condition = substituted(n, loop->node->for_loop.condition);
    const Node *start = substituted(n, loop->header.start);
    const Node *step = substituted(n, loop->header.step);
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
    } else if (node->kind == NODE_BLOCK) {
        FOR_EACH_ITEM(item, node->block.items)
            visit(n, item);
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

const NormalNest *normalize_nest(Analysis *analysis, const Loop *loop)
{
    Normalizer n = {.analysis = analysis, .arena = analysis->arena, .body = loop->body};
    if (loop->body->obstacle || loop->body->static_local ||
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
