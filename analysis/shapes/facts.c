#include "analysis/shapes/facts.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "support/checked.h"

enum { LEAST_ROW = 8 }; /* a smaller coefficient is a step, not the length of a row */

typedef struct {
    const Analysis *analysis; /* of the text at this point, */
    const Notes *notes;
    TokenIndex begin; /* which begins here */
    const Range *range;
    Operand factors[2];
    int count;
    bool has_more; /* that vary */
} Reader;

static bool has_short_step(Arena *arena, const Poly *subscript, const Range *range, int64_t most)
{
    int64_t slope = 0;
    return poly_is_constant(poly_coefficient(arena, subscript, range->index[FIRST]), &slope) &&
           slope && magnitude(slope) <= most;
}

Operand operand_at(Arena *arena, const Place *place, const Range *range)
{
    Operand operand = {place, 0, 0};
    for (; range && range->index[FIRST]; range = range->parent) {
        for (const Place *part = place; part->outer; part = part->outer)
            if (!part->field && poly_mentions(part->index, range->index[FIRST]))
                operand.follows |= 1U << range->depth;
        if (place_is_element(place) && has_short_step(arena, place->index, range, 1))
            operand.along |= 1U << range->depth;
    }
    return operand;
}

bool is_matrix(Arena *arena, Operand operand, const Range *range)
{
    int followed = 0, short_steps = 0;
    for (; range; range = range->parent)
        if (operand.follows >> range->depth & 1) {
            followed++;
            short_steps += has_short_step(arena, operand.place->index, range, LEAST_ROW - 1);
        }
    return followed == 2 && short_steps == 1 && place_follows_indices(operand.place);
}

/* The value of its last assignment before the use, if that lies in the nest. */
static const Node *definition_of(const Reader *reader, const Node *use)
{
    const TokenRange before = {reader->begin, use->tokens.begin};
    const Writes writes = writes_of(reader->analysis, use->symbol, before);
    const Node *node = writes.count ? writes.items[writes.count - 1].node : NULL;
    const Node *value = !node                                    ? NULL
                        : node->kind == NODE_INIT_DECLARATOR     ? node->init_declarator.initializer
                        : is_plain_assignment(consumer_of(node)) ? consumer_of(node)->assign.value
                                                                 : NULL;
    return value && value->tokens.end <= use->tokens.begin ? value : NULL;
}

static Operand operand_of(const Reader *reader, const Node *node)
{
    const Place *place =
        variable_of(node) ? NULL : map_get(&reader->notes->place_of_node, node_strip(node));
    return place ? operand_at(reader->analysis->arena, place, reader->range) : (Operand){0};
}

static bool is_index(const Range *range, const Symbol *variable)
{
    return variable && range &&
           ((range->loop && range->loop->header.index == variable) ||
            is_index(range->parent, variable));
}

static void add_factors(Reader *reader, const Node *node)
{
    node = node_strip(node);
    const Operand operand = operand_of(reader, node);
    const Node *definition = variable_of(node) ? definition_of(reader, node) : NULL;
    if (is_index(reader->range, variable_of(node))) {
        reader->has_more = true;
        return;
    }
    if (definition) {
        add_factors(reader, definition);
    } else if (is_binary(node, TOKEN_STAR) || is_binary(node, TOKEN_SLASH)) {
        add_factors(reader, node->binary.left);
        if (node->op == TOKEN_STAR)
            add_factors(reader, node->binary.right);
    } else if (node->kind == NODE_CAST || (node->kind == NODE_UNARY && node->op == TOKEN_MINUS)) {
        add_factors(reader, node->kind == NODE_CAST ? node->cast.operand : node->unary.operand);
    } else if (operand.follows && reader->count < 2) {
        reader->factors[reader->count++] = operand;
    } else if (operand.follows ||
               (operand.place ? !place_is_invariant(operand.place)
                              : !variable_of(node) && node->kind != NODE_NUMBER)) {
        reader->has_more = true;
    }
}

/* Of `t += e`, `t -= e`, `t = t + e`, `t = e + t` or `t = t - e`. */
static const Node *added_term(const Node *change, bool *subtracts)
{
    const Node *target = change->assign.target, *value = node_strip(change->assign.value);
    *subtracts = change->op == TOKEN_MINUS_ASSIGN ||
                 (change->op == TOKEN_ASSIGN && is_binary(value, TOKEN_MINUS));
    if (change->op == TOKEN_PLUS_ASSIGN || change->op == TOKEN_MINUS_ASSIGN)
        return value;
    if (change->op != TOKEN_ASSIGN || !(*subtracts || is_binary(value, TOKEN_PLUS)))
        return NULL;
    if (node_equal(target, value->binary.left))
        return value->binary.right;
    return !*subtracts && node_equal(target, value->binary.right) ? value->binary.left : NULL;
}

static void gather(Reader reader, const Node *node, Products *products)
{
    const Loop *loop = analysis_loop(reader.analysis, node);
    if (loop)
        reader.range = map_get(&reader.notes->range_of_loop, loop);
    if (!reader.range || node->kind == NODE_IF)
        return;
    const Notes *helper = map_get(&reader.notes->notes_of_call, node);
    if (helper) {
        const Node *body = helper->callee->node->function.body;
        gather((Reader){helper->callee->file, helper, body->tokens.begin, .range = reader.range},
               body, products);
    }
    bool subtracts = false;
    const Node *term = node->kind == NODE_ASSIGN && !reader.range->children.count
                           ? added_term(node, &subtracts)
                           : NULL;
    if (!term) {
        FOR_EACH_CHILD(child, node)
            gather(reader, child, products);
        return;
    }
    add_factors(&reader, term);
    if (reader.count == 2 && !reader.has_more)
        VEC_PUSH(reader.analysis->arena, *products,
                 (Product){reader.range, operand_of(&reader, node->assign.target),
                           reader.factors[0], reader.factors[1], subtracts});
}

Products find_products(const Analysis *analysis, const Loop *loop)
{
    Products products = {0};
    gather((Reader){analysis, &loop->body->notes, .begin = loop->node->tokens.begin}, loop->node,
           &products);
    return products;
}

Depths tied_depths(const Range *range)
{
    Depths tied = 0;
    for (; range; range = range->parent)
        for (const Range *outer = range->parent; outer; outer = outer->parent)
            if (poly_mentions(range->low, outer->index[FIRST]) ||
                poly_mentions(range->high, outer->index[FIRST]))
                tied |= 1U << range->depth | 1U << outer->depth;
    return tied;
}

bool holds_operator(const Node *node, TokenKind op, TokenKind assigning_op)
{
    FOR_EACH_CHILD(child, node)
        if (holds_operator(child, op, assigning_op))
            return true;
    return (is_binary(node, op) || (node->kind == NODE_ASSIGN && node->op == assigning_op)) &&
           node->type->kind == TYPE_FLOATING;
}

bool holds_square_root(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (holds_square_root(child))
            return true;
    const Symbol *callee = node->kind == NODE_CALL ? callee_of(node) : NULL;
    return callee && is_one_of(callee->name->text, "sqrt sqrtf sqrtl");
}
