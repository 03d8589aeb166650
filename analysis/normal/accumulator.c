/* Moves a sum that is kept in a temporary into the element that it is stored to. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "ast/fold.h"

static Node *accumulator_value(Normalizer *n, const Symbol *variable, Node *value)
{
    return variable == n->accumulator.variable ? value : NULL;
}

void start_accumulating(Normalizer *n, const Node *assignment, const Symbol *variable)
{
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
    const NormalStatement update = canonical_statement(
        n, (NormalStatement){n->range, assignment->assign.target, assignment->op,
                             without_temporaries(n, assignment->assign.value)});
    n->accumulator.term = update.value;
    /* Its terms will be added later than they were, so nothing that they read may change. */
    n->failed |= update.op != TOKEN_PLUS_ASSIGN || count_mentions(update.value, variable) ||
                 reads_written_array(n, update.value);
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
    add_normal_statement(n, n->range, store.target, TOKEN_ASSIGN,
                         is_left ? right : sum->binary.left);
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
    add_normal_statement(n, n->range, store.target, TOKEN_ASSIGN, sum->start.value);
    add_normal_statement(n, sum->term_range, store.target, TOKEN_PLUS_ASSIGN, sum->term);
    add_normal_statement(n, n->range, store.target, TOKEN_ASSIGN,
                         rewrite_tree(n, store.value, accumulator_value, store.target));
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
    add_normal_statement(n, sum->term_range, store.target, TOKEN_PLUS_ASSIGN,
                         rewrite_tree(n, store.value, accumulator_value, sum->term));
}

void store_while_accumulating(Normalizer *n, NormalStatement store)
{
    const Accumulator *sum = &n->accumulator;
    /* Inside the summing loop, or in a subscript, a store would see a partial sum. */
    n->failed |= sum->start.range != n->range || count_mentions(store.target, sum->variable);
    if (!count_mentions(store.value, sum->variable)) {
        /* As in c *= beta. The sum is put off past it, which its start must not notice. */
        n->failed |= reads_written_array(n, sum->start.value);
        add_normal_statement(n, n->range, store.target, store.op, store.value);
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
