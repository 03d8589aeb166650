/* Walks the statements of a loop, keeping track of what its temporaries hold. */
#include "analysis/body/reader.h"

#include "analysis/calls/call.h"
#include "analysis/expression.h"
#include "analysis/scalars/usage.h"

#include <string.h>

/* Other threads' stacks can be as small as 2 MiB, whatever the main thread has. */
enum { MAX_PRIVATE_BYTES = 256 * 1024 };

static void note_unevaluated_names(Reader *reader, const Node *node)
{
    if (node_defines_type(node) && !reader->frame)
        obstruct(reader, node, "it defines a type");
    const Symbol *variable = node->kind == NODE_IDENTIFIER ? variable_of(node) : NULL;
    if (variable && !is_private(reader, variable))
        note_base(reader, (Base){BASE_OBJECT, .object = home_symbol(reader, variable)}, node);
    FOR_EACH_CHILD(child, node)
        note_unevaluated_names(reader, child);
}

bool read_type(Reader *reader, const Node *node)
{
    if (!node)
        return true;
    if (node_defines_type(node) && !reader->frame)
        obstruct(reader, node, "it defines a type");
    if (node->kind == NODE_TYPEDEF_NAME &&
        (!node->symbol || node->symbol->type->kind == TYPE_UNKNOWN))
        obstruct(reader, node, "the type '%s' is not known", node->name->text);
    if (node->kind == NODE_ATTRIBUTES)
        return true;
    if ((node->kind == NODE_SIZEOF && node_is_unevaluated_sizeof(node)) ||
        (node->kind == NODE_TYPE_OPERATOR &&
         !type_has_variable_size(node->type_operator.operand->type))) {
        note_unevaluated_names(reader, node);
        return names_only_outer_things(reader, node);
    }
    if (node_is_expression(node))
        return optional_value_of(reader, node).is_invariant;
    bool is_invariant = true;
    FOR_EACH_CHILD(child, node)
        is_invariant &= read_type(reader, child);
    return is_invariant;
}

/* For `double t[n][m]`, the premise that it is small. */
static bool limit_variable_length(Reader *reader, const Node *declarator, const Type *type)
{
    Arena *arena = reader->arena;
    const Poly *count = poly_constant(arena, 1);
    const Assumption *assumptions = NULL;
    for (; declarator->kind == NODE_ARRAY_DECLARATOR && type->kind == TYPE_ARRAY;
         declarator = declarator_inner(declarator), type = type->base) {
        const Node *length = declarator->array_declarator.length;
        if (!length || modifies_anything(length))
            return false;
        const Value value = settle(reader, value_of(reader, length), length->type);
        assumptions = assumptions_join(arena, assumptions, value.assumptions);
        count = poly_multiply(arena, count, value.poly);
    }
    if (declarator->kind != NODE_NAME_DECLARATOR || type_size(type) <= 0)
        return false;
    enum { SHARE = 4 }; /* so that a few such arrays fit */
    reader->private_bytes += MAX_PRIVATE_BYTES / SHARE;
    const Poly *room = poly_offset(arena, poly_scale(arena, count, -1),
                                   MAX_PRIVATE_BYTES / SHARE / type_size(type));
    return room && require_outcome(
                       reader, &(Test){TEST_NOT_NEGATIVE, .poly = room, .assumptions = assumptions},
                       true, false);
}

static bool fits_on_stack(Reader *reader, const Node *node)
{
    const Type *type = node->symbol->type;
    if (type_size(type) != UNKNOWN_SIZE)
        reader->private_bytes += type_size(type);
    else if (!limit_variable_length(reader, node->init_declarator.declarator, type))
        return false;
    return reader->private_bytes <= MAX_PRIVATE_BYTES;
}

static void read_declarator(Reader *reader, const Node *node)
{
    const Symbol *symbol = node->symbol;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->storage == STORAGE_EXTERNAL) {
        if (!reader->frame)
            obstruct(reader, node, "it declares a type, a function or an external variable");
        read_type(reader, node->init_declarator.declarator);
        return;
    }
    if (symbol->storage == STORAGE_STATIC) {
        if (!reader->frame)
            reader->body->static_local = node;
        return;
    }
    if (symbol->has_cleanup)
        obstruct(reader, node, "'%s' has a cleanup function", symbol->name->text);
    if (!fits_on_stack(reader, node))
        obstruct(reader, node, "'%s' may not fit on another thread's stack", symbol->name->text);

    read_type(reader, node->init_declarator.declarator);
    const Node *initializer = node->init_declarator.initializer;
    Value value = value_of(reader, initializer);
    if (initializer && initializer->kind != NODE_INITIALIZER_LIST)
        value = convert(reader, value, initializer->type, symbol->type);
    if (is_exposed(reader->analysis, symbol))
        note_leak(reader, initializer, value);
    if (initializer && is_scalar_type(symbol->type))
        assign_variable(reader, symbol, value);
    else
        set_binding(reader, symbol, NULL);
}

static void read_jump(Reader *reader, const Node *jump)
{
    const Node *target = jump_target(jump);
    if (!reader->frame) {
        const bool leaves_all = !target || target->tokens.begin < reader->loop->node->tokens.begin;
        if (leaves_all || (target == reader->loop->node && jump->kind == NODE_BREAK))
            obstruct(reader, jump, "it can be left early, by 'break'");
    }
    note_jump(reader, target);
}

/* Each run of statements after a label is a choice of its own. */
static void read_switch(Reader *reader, const Node *node)
{
    value_of(reader, node->selection.condition);
    const Node *body = node->selection.body;
    Construct construct;
    enter_construct(reader, &construct, node, EVENT_BLOCK);
    reader->body->is_straight = false;
    reader->condition_count++;
    uint32_t run = open_event(reader, EVENT_CHOICE, NULL);
    for (const Node *item = body->kind == NODE_BLOCK ? body->block.items : body; item;
         item = item == body ? NULL : item->next) {
        if (item->kind != NODE_CASE) {
            read_statement(reader, item);
            continue;
        }
        close_event(reader, run);
        run = open_event(reader, EVENT_CHOICE, NULL);
        forget_assignments(reader, construct.first_assignment);
        reader->facts = construct.facts;
        reader->is_unreachable = false;
    }
    close_event(reader, run);
    reader->condition_count--;
    forget_assignments(reader, construct.first_assignment);
    leave_construct(reader);
}

static void read_pragma(Reader *reader, const Node *node)
{
    const char *text = node->name->text + strspn(node->name->text, " \t");
    /* A directive that is about to be lowered leaves nothing behind, unless it is atomic. */
    const Unit *unit = unit_of(reader->analysis, current_callee(reader));
    if (unit->reads_openacc && starts_with(text, "acc") && !starts_with(text, "acc atomic"))
        return;
    if (reader->frame && (starts_with(text, "omp") || starts_with(text, "acc")))
        obstruct(reader, node, "it holds an OpenMP or OpenACC directive");
    if (!starts_with(text, "c2omp"))
        reader->body->is_straight = false;
}

void read_statement(Reader *reader, const Node *node)
{
    if (!node || reader->body->obstacle || passes_exit(reader, node) ||
        passes_omission(reader, node))
        return;
    note_integers(reader, node);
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
        read_choice(reader, node->branch.condition, node->branch.then, node->branch.otherwise,
                    NULL);
        break;
    case NODE_SWITCH:
        read_switch(reader, node);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        read_loop(reader, analysis_loop(reader->file, node));
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        read_jump(reader, node);
        break;
    case NODE_CASE:
        obstruct(reader, node, "a 'switch' can jump into it");
        break;
    case NODE_STATIC_ASSERT:
    case NODE_ATTRIBUTES:
        break;
    case NODE_PRAGMA:
        read_pragma(reader, node);
        break;
    case NODE_RETURN:
        if (reader->frame)
            read_return(reader, node);
        else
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
