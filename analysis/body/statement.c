/* Walks the statements of a loop, keeping track of what its temporaries hold. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

enum {
    MAX_LOOP_TOKENS = 100000,
    MAX_NEST_HEIGHT = 10, /* each loop of a nest reads the whole of itself */
    /* Other threads' stacks can be as small as 2 MiB, whatever the main thread has. */
    MAX_PRIVATE_BYTES = 256 * 1024,
};

void obstruct(Reader *reader, const Node *node, const char *format, ...)
{
    if (reader->body->obstacle)
        return;
    Text text = text_new(reader->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    reader->body->obstacle = text.bytes;
    reader->body->obstacle_node = node;
}

void bind_variable(Reader *reader, const Symbol *variable, Value value)
{
    /* Stores through a pointer to the iteration's own variable are not followed. */
    if (is_declared_in(variable, reader->loop->node->tokens) &&
        is_exposed(reader->analysis, variable))
        value = (Value){0};
    value.is_invariant = value.may_trap =
        false; /* these speak of text, and the text is now a name */
    map_set(reader->arena, &reader->bindings, variable,
            arena_copy(reader->arena, &value, sizeof value));
}

void forget_writes(Reader *reader, const Node *node)
{
    const Writes writes = writes_in(reader->analysis, node->tokens);
    for (size_t i = 0; i < writes.count; i++)
        map_set(reader->arena, &reader->bindings, writes.items[i].variable, NULL);
}

void read_optional(Reader *reader, const Node *node)
{
    if (!node)
        return;
    reader->body->is_straight = false;
    reader->uncertainty++;
    read_statement(reader, node);
    reader->uncertainty--;
    forget_writes(reader, node);
}

bool read_type(Reader *reader, const Node *node)
{
    if (!node)
        return true;
    if (node_defines_type(node))
        obstruct(reader, node, "it defines a type");
    if (node->kind == NODE_TYPEDEF_NAME &&
        (!node->symbol || node->symbol->type->kind == TYPE_UNKNOWN))
        obstruct(reader, node, "the type '%s' is not known", node->name->text);
    if (node->kind == NODE_ATTRIBUTES)
        return true;
    if (node->kind == NODE_TYPE_OPERATOR &&
        !type_has_variable_size(node->type_operator.operand->type))
        return names_only_outer_things(reader, node);
    if (node_is_expression(node))
        return optional_value_of(reader, node).is_invariant;
    bool is_invariant = true;
    FOR_EACH_CHILD(child, node)
        is_invariant &= read_type(reader, child);
    return is_invariant;
}

static void read_declarator(Reader *reader, const Node *node)
{
    const Symbol *symbol = node->symbol;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->storage == STORAGE_EXTERNAL) {
        obstruct(reader, node, "it declares a type, a function or an external variable");
        return;
    }
    if (symbol->storage == STORAGE_STATIC) {
        reader->body->static_local = node;
        return;
    }
    if (symbol->has_cleanup)
        obstruct(reader, node, "'%s' has a cleanup function", symbol->name->text);
    reader->private_bytes += type_size(symbol->type);
    if (type_size(symbol->type) == UNKNOWN_SIZE || reader->private_bytes > MAX_PRIVATE_BYTES)
        obstruct(reader, node, "'%s' may not fit on another thread's stack", symbol->name->text);

    read_type(reader, node->init_declarator.declarator);
    const Node *initializer = node->init_declarator.initializer;
    Value value = value_of(reader, initializer);
    if (initializer && initializer->kind != NODE_INITIALIZER_LIST)
        value = convert(reader, value, initializer->type, symbol->type);
    bind_variable(reader, symbol, value);
}

/* The rest of the target loop's body may now be skipped. */
static void read_jump(Reader *reader, const Node *jump)
{
    const Node *target = jump_target(jump);
    const bool leaves_all = !target || target->tokens.begin < reader->loop->node->tokens.begin;
    if (leaves_all || (target == reader->loop->node && jump->kind == NODE_BREAK))
        obstruct(reader, jump, "it can be left early, by 'break'");
    int *count = target ? map_get(&reader->jump_counts, target) : NULL;
    if (count) {
        ++*count;
        reader->uncertainty++;
    }
    reader->body->is_straight = false;
}

static void read_case(Reader *reader, const Node *label)
{
    const Node *owner = label->parent;
    while (owner && owner->kind != NODE_SWITCH && !node_is_loop(owner))
        owner = owner->parent;
    if (owner && owner->kind == NODE_SWITCH)
        forget_writes(reader, owner);
    else
        obstruct(reader, label, "a 'switch' can jump into it");
}

void read_statement(Reader *reader, const Node *node)
{
    if (!node || reader->body->obstacle)
        return;
    switch (node->kind) {
    case NODE_BLOCK:
    case NODE_PREFIXED:
        FOR_EACH_CHILD(child, node)
            read_statement(reader, child);
        break;
    case NODE_EXPRESSION_STATEMENT:
        value_of(reader, node->expression_statement.expression);
        break;
    case NODE_DECLARATION:
        FOR_EACH_ITEM(specifier, node->declaration.specifiers)
            read_type(reader, specifier);
        FOR_EACH_ITEM(declarator, node->declaration.declarators)
            read_declarator(reader, declarator);
        break;
    case NODE_IF:
        value_of(reader, node->branch.condition);
        read_optional(reader, node->branch.then);
        read_optional(reader, node->branch.otherwise);
        break;
    case NODE_SWITCH:
        value_of(reader, node->selection.condition);
        read_optional(reader, node->selection.body);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        read_loop(reader, analysis_loop(reader->analysis, node));
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        read_jump(reader, node);
        break;
    case NODE_CASE:
        read_case(reader, node);
        break;
    case NODE_STATIC_ASSERT:
    case NODE_ATTRIBUTES:
        break;
    case NODE_PRAGMA:
        reader->body->is_straight = false;
        break;
    case NODE_RETURN:
        obstruct(reader, node, "it can be left early, by 'return'");
        break;
    case NODE_GOTO:
        obstruct(reader, node, "it holds a 'goto'");
        break;
    case NODE_LABEL:
        obstruct(reader, node, "a 'goto' can jump into it, to '%s'", node->name->text);
        break;
    case NODE_ASM:
        obstruct(reader, node, "it holds assembly code");
        break;
    default:
        obstruct(reader, node, "it holds a construct that is not understood (%s)",
                 node_kind_name(node->kind));
    }
}

Body *read_body(Analysis *analysis, const Loop *loop)
{
    Body *body = ARENA_NEW(analysis->arena, Body);
    body->is_straight = true;
    Reader reader = {.analysis = analysis, .arena = analysis->arena, .loop = loop, .body = body};
    const Header *header = &loop->header;
    if (loop->why_not_counted)
        obstruct(&reader, NULL, "%s", loop->why_not_counted);
    else if (!loop->function)
        obstruct(&reader, NULL, "it is outside any function");
    else if (!header->start || modifies_anything(header->start))
        obstruct(&reader, NULL, "OpenMP needs its first clause to set '%s' and nothing else",
                 header->index->name->text);
    else if (header->has_more_conditions || header->has_more_steps)
        obstruct(&reader, NULL, "OpenMP needs its header to test and step '%s' and nothing else",
                 header->index->name->text);
    else if (loop->height > MAX_NEST_HEIGHT ||
             loop->node->tokens.end - loop->node->tokens.begin > MAX_LOOP_TOKENS)
        obstruct(&reader, NULL, "it is too large or too deeply nested to be analysed");
    if (body->obstacle)
        return body;
    reader.range = ARENA_NEW(analysis->arena, Range); /* "before the loop" */
    reader.range->depth = -1;
    read_loop(&reader, loop);
    return body;
}
