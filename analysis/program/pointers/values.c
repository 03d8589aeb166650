/* values.c - The values of expressions, and the statements that hold them. */
#include "analysis/program/hidden.h"
#include "analysis/program/pointers/tracer.h"
#include "ast/fold.h"

typedef enum { HOLDS_NOTHING, HOLDS_NUMBER, HOLDS_POINTER, HOLDS_RECORD } Holding;

static Holding holding(const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
        return HOLDS_NOTHING;
    case TYPE_UNKNOWN:
    case TYPE_POINTER:
    case TYPE_ARRAY:
    case TYPE_FUNCTION:
        return HOLDS_POINTER;
    case TYPE_RECORD:
        return HOLDS_RECORD;
    default:
        return HOLDS_NUMBER;
    }
}

void let_escape(Tracer *t, Value value)
{
    Graph *graph = &t->graph;
    const bool is_record = value.type->kind == TYPE_RECORD;
    set_include(graph, is_record ? set_load(graph, value.set, (Part){0}) : value.set,
                graph->escaped);
}

Set *converted_set(Tracer *t, Value value, const Type *type)
{
    const Holding from = holding(value.type), to = holding(type);
    if (from == HOLDS_NOTHING || to == HOLDS_NOTHING)
        return NULL;
    if (from == to)
        return value.set;
    let_escape(t, value);
    return to == HOLDS_NUMBER ? NULL : anything(t);
}

void note_finding(Tracer *t, Map *findings, const void *key, Set *set)
{
    const Finding finding = {set, map_get(findings, key)};
    if (set && !(finding.next && finding.next->set == set))
        map_set(t->arena, findings, key, arena_copy(t->arena, &finding, sizeof finding));
}

static Set *either(Tracer *t, Set *a, Set *b)
{
    if (!a || !b || a == b)
        return a ? a : b;
    Set *both = set_new(&t->graph);
    set_include(&t->graph, a, both);
    set_include(&t->graph, b, both);
    return both;
}

static Set *any_value(Tracer *t, const Type *type)
{
    return holding(type) >= HOLDS_POINTER ? anything(t) : NULL;
}

/* For what we do not follow, such as assembly: it may do anything with its operands. */
static void give_up_on(Tracer *t, const Node *node)
{
    FOR_EACH_CHILD(child, node) {
        if (!node_is_expression(child)) {
            give_up_on(t, child);
            continue;
        }
        const Spot spot = spot_of(t, child);
        set_include(&t->graph, spot.objects, t->graph.escaped);
    }
}

static Set *lvalue_value(Tracer *t, const Node *node)
{
    const Spot spot = spot_of(t, node);
    if (node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_FUNCTION)
        return spot_address(t, spot);
    Set *contents = read_spot(t, spot, node->type).set;
    /* For all we know it is an array. */
    return node->type->kind == TYPE_UNKNOWN ? either(t, contents, spot_address(t, spot)) : contents;
}

static Set *arithmetic(Tracer *t, TokenKind op, Value left, Value right, const Type *type)
{
    if (type->kind == TYPE_POINTER)
        return set_moved(&t->graph, either(t, left.set, right.set));
    const bool only_compares =
        op == TOKEN_MINUS || is_one_of(token_spelling(op), "== != < <= > >= && ||");
    if (type->kind == TYPE_UNKNOWN || !only_compares) {
        let_escape(t, left);
        let_escape(t, right);
    }
    return any_value(t, type);
}

static Set *binary_value(Tracer *t, const Node *node)
{
    const Value left = trace_value(t, node->binary.left),
                right = trace_value(t, node->binary.right);
    if (node->op == TOKEN_COMMA)
        return right.set;
    return left.set || right.set || holding(node->type) == HOLDS_POINTER
               ? arithmetic(t, node->op, left, right, node->type)
               : NULL;
}

/* An assignment of any kind; `operand` is NULL for ++ and --. */
static Set *update_value(Tracer *t, const Node *node, const Node *target, const Node *operand)
{
    const Type *type = target->type;
    const Spot spot = spot_of(t, target);
    Value value = operand ? trace_value(t, operand) : (Value){NULL, type_basic(BASIC_INT)};
    if (node->op != TOKEN_ASSIGN)
        value = (Value){arithmetic(t, TOKEN_PLUS, read_spot(t, spot, type), value, type), type};
    write_spot(t, spot, type, value);
    return converted_set(t, value, type);
}

static Set *conditional_value(Tracer *t, const Node *node)
{
    const Value condition = trace_value(t, node->conditional.condition);
    const Value then = node->conditional.then ? trace_value(t, node->conditional.then) : condition;
    Set *first = converted_set(t, then, node->type);
    return either(t, first,
                  converted_set(t, trace_value(t, node->conditional.otherwise), node->type));
}

static Set *block_value(Tracer *t, const Node *node)
{
    FOR_EACH_ITEM(item, node->statement_expression.block->block.items) {
        if (!item->next && item->kind == NODE_EXPRESSION_STATEMENT &&
            item->expression_statement.expression)
            return converted_set(t, trace_value(t, item->expression_statement.expression),
                                 node->type);
        trace_node(t, item);
    }
    return any_value(t, node->type);
}

static Set *evaluate(Tracer *t, const Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
        if (node->symbol && node->symbol->kind == SYMBOL_ENUMERATOR)
            return NULL;
        return lvalue_value(t, node);
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_COMPLEX_PART:
    case NODE_COMPOUND_LITERAL:
        return lvalue_value(t, node);
    case NODE_ADDRESS:
        return spot_address(t, spot_of(t, node->address.operand));
    case NODE_CALL:
        return trace_call(t, node).set;
    case NODE_CAST:
        trace_node(t, node->cast.type_name);
        return converted_set(t, trace_value(t, node->cast.operand), node->type);
    case NODE_BINARY:
        return binary_value(t, node);
    case NODE_ASSIGN:
        return update_value(t, node, node->assign.target, node->assign.value);
    case NODE_PREFIX:
        return update_value(t, node, node->prefix.operand, NULL);
    case NODE_POSTFIX:
        return update_value(t, node, node->postfix.operand, NULL);
    case NODE_CONDITIONAL:
        return conditional_value(t, node);
    case NODE_STATEMENT_EXPRESSION:
        return block_value(t, node);
    case NODE_UNARY: {
        const Value operand = trace_value(t, node->unary.operand);
        if (node->type->kind == TYPE_UNKNOWN)
            let_escape(t, operand);
        return any_value(t, node->type);
    }
    case NODE_SIZEOF:
        if (!node_is_unevaluated_sizeof(node))
            trace_node(t, node->size_of.operand);
        return NULL;
    default:
        give_up_on(t, node);
        return any_value(t, node->type);
    }
}

Value trace_value(Tracer *t, const Node *expression)
{
    const Node *node = node_strip(expression);
    int64_t number = 1;
    t->graph.steps++;
    if (node->kind == NODE_NUMBER)
        return (Value){NULL, fold_integer(node, &number) && number == 0 ? type_basic(BASIC_VOID)
                                                                        : node->type};
    const Value value = {evaluate(t, node), node->type};
    if (holding(node->type) == HOLDS_POINTER && node->type->kind != TYPE_FUNCTION &&
        !t->is_unsettled)
        note_finding(t, &t->values, node, value.set);
    return value;
}

static void trace_declarator(Tracer *t, const Node *node)
{
    const Symbol *symbol = node->symbol;
    const Node *initializer = node->init_declarator.initializer;
    trace_node(t, node->init_declarator.declarator);
    if (initializer)
        initialize_spot(t, (Spot){.objects = variable_address(t, t->instance, symbol)},
                        symbol->type, initializer);
}

static void trace_return(Tracer *t, const Node *value)
{
    const Type *type = t->instance->function->symbol->type->base;
    set_include(&t->graph, converted_set(t, trace_value(t, value), type), t->instance->result);
}

void trace_node(Tracer *t, const Node *node)
{
    if (!node)
        return;
    const bool was_unsettled = t->is_unsettled;
    t->is_unsettled |= is_unsettled(t->world, node);
    if (node_is_expression(node))
        trace_value(t, node);
    else if (node->kind == NODE_INIT_DECLARATOR)
        trace_declarator(t, node);
    else if (node->kind == NODE_RETURN && node->return_statement.value)
        trace_return(t, node->return_statement.value);
    else if (node->kind == NODE_ASM)
        give_up_on(t, node);
    else
        FOR_EACH_CHILD(child, node)
            trace_node(t, child);
    t->is_unsettled = was_unsettled;
}
