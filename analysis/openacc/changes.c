#include "analysis/openacc/changes.h"

#include "analysis/expression.h"
#include "analysis/scalars/flow.h"

bool lies_in(const Node *node, const Node *code)
{
    return code->tokens.begin <= node->tokens.begin && node->tokens.end <= code->tokens.end;
}

NodeVec uses_in(const Analysis *analysis, const Symbol *variable, const Node *code)
{
    NodeVec found = {0};
    const NodeVec *uses = uses_of(analysis, variable);
    FOR_EACH(const Node *const, use, *uses)
        if (lies_in(*use, code))
            VEC_PUSH(analysis->arena, found, *use);
    return found;
}

static bool selects_from(const Node *user, const Node *operand)
{
    return (user->kind == NODE_INDEX || user->kind == NODE_MEMBER ||
            user->kind == NODE_DEREFERENCE || user->kind == NODE_COMPLEX_PART) &&
           node_strip(user->kids[0]) == operand;
}

/* The whole of `a[i].x` for `a`. It stops before it would follow a pointer that is stored there. */
static const Node *whole_lvalue(const Node *use)
{
    while (use->type->kind != TYPE_POINTER && selects_from(consumer_of(use), use))
        use = consumer_of(use);
    return use;
}

bool use_gives_address(const Node *use, bool is_pointee)
{
    if (!is_pointee)
        return gives_address(use, false);
    const Node *user = consumer_of(use);
    return user->kind != NODE_SIZEOF && (!selects_from(user, use) || gives_address(user, false));
}

bool gives_address_in(const Analysis *analysis, const Symbol *variable, bool is_pointee,
                      const Node *code)
{
    const NodeVec uses = uses_in(analysis, variable, code);
    FOR_EACH(const Node *const, use, uses)
        if (use_gives_address(*use, is_pointee))
            return true;
    return false;
}

bool is_modified(const Node *lvalue)
{
    return node_strip(modified_operand(consumer_of(lvalue))) == lvalue;
}

bool use_may_change(const Node *use, bool is_pointee)
{
    return use_gives_address(use, is_pointee) ||
           is_modified(whole_lvalue(is_pointee ? consumer_of(use) : use));
}

static bool is_constant(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type->qualifiers & QUALIFIER_CONST;
}

bool may_change_in(const Analysis *analysis, const Symbol *variable, bool is_pointee,
                   const Node *code)
{
    if (is_constant(is_pointee ? variable->type->base : variable->type))
        return false;
    const NodeVec uses = uses_in(analysis, variable, code);
    FOR_EACH(const Node *const, use, uses)
        if (use_may_change(*use, is_pointee))
            return true;
    return false;
}

bool use_reads(const Node *use)
{
    return !is_modified(use) || !is_plain_assignment(consumer_of(use));
}

bool updates_itself_in(const Analysis *analysis, const Symbol *variable, const Node *code)
{
    const NodeVec uses = uses_in(analysis, variable, code);
    FOR_EACH(const Node *const, use, uses)
        if (is_modified(*use) &&
            (use_reads(*use) || count_mentions(consumer_of(*use)->assign.value, variable)))
            return true;
    return false;
}

bool reads_first_value(const Analysis *analysis, const Symbol *variable, const Node *code)
{
    const NodeVec uses = uses_in(analysis, variable, code);
    FOR_EACH(const Node *const, use, uses)
        if (use_reads(*use) && sees_value_before_marked(analysis, *use, code))
            return true;
    return false;
}
