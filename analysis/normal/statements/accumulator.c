/* Moves a sum, or the like, that is kept in a temporary into the element that it is stored to. */
#include "analysis/normal/normalizer.h"

#include "analysis/expression.h"
#include "analysis/normal/build.h"
#include "analysis/normal/statements/update.h"

Node *start_accumulator(Normalizer *n, const Symbol *variable, const Temporary *start)
{
    if (!n->started) {
        const Symbol *stand_in =
            build_variable(n->context, variable->name->text, type_unqualified(variable->type));
        n->started = ARENA_NEW(n->arena, Accumulator);
        n->started->stand_in = build_use(n->arena, stand_in);
        n->started->start = *start;
        map_set(n->arena, &n->accumulators, stand_in, n->started);
    }
    n->failed |=
        !type_is_real(variable->type) || !start->range || !range_encloses(start->range, n->range);
    return copy_tree(n, n->started->stand_in);
}

Accumulator *accumulator_in(const Normalizer *n, const Node *node)
{
    Accumulator *found = node->symbol ? map_get(&n->accumulators, node->symbol) : NULL;
    FOR_EACH_CHILD(child, node)
        found = found ? found : accumulator_in(n, child);
    return found;
}

/* Its terms will be added later than they were, so nothing that they read may have changed. Inside
 * the summing loop, a use would see a partial sum. */
static void take_finished(Normalizer *n, Accumulator *sum)
{
    const char *name = sum->stand_in->symbol->name->text;
    if (!sum->is_waiting || sum->start.range != n->range)
        give_up(n, "the sum '%s' is used twice, or before it is complete", name);
    else if (is_overwritten(n, sum->start.value, sum->start.statements_before) ||
             is_overwritten(n, sum->update.value, sum->statements_before))
        give_up(n, "what '%s' adds up is overwritten before it is stored", name);
    sum->is_waiting = false;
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

/* A wider sum would round less often than its element, or wrap round later. */
static void check_type(Normalizer *n, const Accumulator *sum, NormalStatement store)
{
    if (!type_same(sum->stand_in->type, store.target->type))
        give_up(n, "'%s' is summed in another type than it is stored in",
                sum->stand_in->symbol->name->text);
}

/* c += alpha * s: each term is scaled and added to c. That takes a sum that starts from zero, and a
 * store that is linear in it. */
static NormalStatement distributed(Normalizer *n, const Accumulator *sum, NormalStatement store)
{
    const Symbol *stand_in = sum->stand_in->symbol;
    const Type *type = stand_in->type;
    Node *term = sum->update.value;
    check_type(n, sum, store);
    n->failed |= store.op != TOKEN_PLUS_ASSIGN || sum->update.op != TOKEN_PLUS_ASSIGN ||
                 !is_zero_in_every_build(sum->start.value) || count_mentions(term, stand_in) ||
                 count_mentions(store.value, stand_in) != 1 ||
                 !is_multiple_of(store.value, stand_in);
    if (type_is_integer(type))
        n->failed |= !type_is_integer(term->type) || !type_same(type, type_promoted(type)) ||
                     !type_same(store.value->type, type);
    else
        n->nest->keeps_bits = false;
    return (NormalStatement){sum->update.range, store.target, TOKEN_PLUS_ASSIGN,
                             replace_in_tree(n, store.value, stand_in, converted(n, term, type))};
}

void update_accumulator(Normalizer *n, const Symbol *variable, TokenKind op, Node *value)
{
    Accumulator *sum = n->started;
    set_temporary(n, variable, NULL);
    if (n->failed)
        return;
    sum->update = canonical_statement(n->arena, n->nest,
                                      (NormalStatement){n->range, sum->stand_in, op, value});
    Accumulator *inner = accumulator_in(n, sum->update.value);
    if (inner && inner != sum) { /* a sum of sums */
        take_finished(n, inner);
        if (!n->failed)
            sum->update = distributed(n, inner, sum->update);
    }
    sum->statements_before = n->nest->statements.count;
    sum->is_waiting = !n->failed;
    Temporary *temporary = map_get(&n->temporaries, variable);
    temporary->value = sum->stand_in;
    temporary->range = sum->start.range;
}

/* c = beta * c + alpha * s   is   c = beta * c;  c += alpha * s */
static NormalStatement peel_addend(Normalizer *n, const Accumulator *sum, NormalStatement store)
{
    const Node *total = node_strip(store.value);
    if (store.op != TOKEN_ASSIGN ||
        !(is_binary(total, TOKEN_PLUS) || is_binary(total, TOKEN_MINUS)))
        return store;
    n->failed |= type_is_integer(store.target->type) && !type_same(total->type, store.target->type);
    Node *left = total->binary.left, *right = total->binary.right;
    if (total->op == TOKEN_MINUS)
        right = build_negation(n->arena, converted(n, right, total->type));
    const bool is_left = count_mentions(left, sum->stand_in->symbol);
    add_normal_statement(
        n, (NormalStatement){n->range, store.target, TOKEN_ASSIGN, is_left ? right : left});
    return (NormalStatement){n->range, store.target, TOKEN_PLUS_ASSIGN, is_left ? left : right};
}

/* c = f(s): the element can hold the sum all along, and f is applied to it afterwards. */
static void accumulate_in_place(Normalizer *n, const Accumulator *sum, NormalStatement store)
{
    const Symbol *stand_in = sum->stand_in->symbol;
    check_type(n, sum, store);
    add_normal_statement(n,
                         (NormalStatement){n->range, store.target, TOKEN_ASSIGN, sum->start.value});
    add_normal_statement(
        n, (NormalStatement){sum->update.range, store.target, sum->update.op,
                             replace_in_tree(n, sum->update.value, stand_in, store.target)});
    store.value = replace_in_tree(n, store.value, stand_in, store.target);
    add_normal_statement(n, store);
}

void store_accumulator(Normalizer *n, Accumulator *sum, NormalStatement store)
{
    const Base base = normal_place(n->nest, store.target)->base;
    take_finished(n, sum);
    if (!n->failed && reads_base(n, sum->update.value, base))
        give_up(n, "the terms of '%s' are read from the array that it is stored in",
                sum->stand_in->symbol->name->text);
    if (n->failed)
        return;
    if (store.op == TOKEN_ASSIGN && !reads_base(n, store.value, base)) {
        accumulate_in_place(n, sum, store);
    } else {
        store = distributed(n, sum, peel_addend(n, sum, store));
        n->failed |= reads_base(n, store.value, base);
        add_normal_statement(n, store);
    }
}
