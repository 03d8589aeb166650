#include "analysis/openacc/atomic.h"

#include "analysis/expression.h"

static const Node *expression_of(const Node *statement)
{
    return statement && statement->kind == NODE_EXPRESSION_STATEMENT
               ? node_strip(statement->expression_statement.expression)
               : NULL;
}

static bool is_atomic_operator(TokenKind op)
{
    return is_one_of(token_spelling(op), "+ - * / & | ^ << >>");
}

static bool holds(const Node *node, const Node *wanted)
{
    FOR_EACH_CHILD(child, node)
        if (holds(child, wanted))
            return true;
    return node_is_expression(node) && node_equal(node, wanted);
}

/* x++, x += e, x = x + e or x = e + x. Gives x, or NULL. */
static const Node *read_update(const Node *node, AccAtomic *atomic)
{
    const Node *target = node ? node_strip(modified_operand(node)) : NULL;
    if (!target || node->kind != NODE_ASSIGN)
        return target;
    if (!is_plain_assignment(node)) {
        atomic->needs_lock |= !is_atomic_operator(token_without_assign(node->op));
        return target;
    }
    const Node *value = node_strip(node->assign.value);
    if (!holds(value, target))
        return NULL;
    atomic->needs_lock |=
        value->kind != NODE_BINARY || !is_atomic_operator(value->op) ||
        node_equal(value->binary.left, target) == node_equal(value->binary.right, target);
    return target;
}

static bool reads(const Node *node, const Node *target)
{
    return is_plain_assignment(node) && node_equal(node->assign.value, target);
}

/* { v = x; x++; }, { x++; v = x; } or { v = x; x = e; } */
static const Node *read_capture_block(const Node *block, AccAtomic *atomic)
{
    const Node *items = block->block.items;
    const Node *first = expression_of(items), *second = items && items->next && !items->next->next
                                                            ? expression_of(items->next)
                                                            : NULL;
    if (!first || !second)
        return NULL;
    if (modified_operand(second) && reads(first, modified_operand(second))) {
        read_update(second, atomic);
        return node_strip(modified_operand(second));
    }
    const Node *target = read_update(first, atomic);
    return target && reads(second, target) ? target : NULL;
}

AccAtomic read_atomic(const AccConstruct *construct)
{
    const AccDirective *directive = construct->directive;
    const Node *whole = expression_of(construct->statement);
    const Node *assigned = is_plain_assignment(whole) ? node_strip(whole->assign.target) : NULL,
               *value = assigned ? node_strip(whole->assign.value) : NULL;
    AccAtomic atomic = {.form = "update"};
    if (acc_clause(directive, ACC_READ)) {
        const bool is_place =
            value && (variable_of(value) || value->kind == NODE_INDEX ||
                      value->kind == NODE_MEMBER || value->kind == NODE_DEREFERENCE);
        atomic = (AccAtomic){"read", .target = is_place ? value : NULL};
    } else if (acc_clause(directive, ACC_WRITE)) {
        atomic = (AccAtomic){"write", .target = assigned};
    } else if (acc_clause(directive, ACC_CAPTURE)) {
        atomic.form = "capture";
        atomic.target = construct->statement->kind == NODE_BLOCK
                            ? read_capture_block(construct->statement, &atomic)
                            : read_update(value, &atomic);
    } else {
        atomic.target = read_update(whole, &atomic);
    }
    const Type *type = atomic.target ? atomic.target->type : type_unknown();
    if (type->kind == TYPE_RECORD)
        atomic.target = NULL;
    atomic.needs_lock |= type->kind == TYPE_COMPLEX || type_size(type) > 8;
    return atomic;
}

size_t count_atomic_writes(const AccConstructs *constructs, Writes writes)
{
    size_t count = 0;
    FOR_EACH(AccConstruct *const, each, constructs->all) {
        const Symbol *target =
            acc_is((*each)->directive, ON_ATOMIC) ? variable_of(read_atomic(*each).target) : NULL;
        for (size_t i = 0; i < writes.count; i++)
            count += target == writes.items[i].variable && acc_governs(*each, writes.items[i].node);
    }
    return count;
}
