/* Finds where lvalues lie. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/loops/scope.h"
#include "analysis/memory/rows.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

bool is_lvalue(const Node *node)
{
    switch (node->kind) {
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
    case NODE_COMPOUND_LITERAL:
    case NODE_STRING:
        return true;
    default:
        return variable_of(node) != NULL;
    }
}

const Place *private_place(Reader *reader)
{
    return place_somewhere(reader->arena, (Base){.kind = BASE_PRIVATE});
}

static Value private_location(Reader *reader)
{
    return (Value){.place = private_place(reader)};
}

static Value locate_variable(Reader *reader, const Node *node)
{
    const Symbol *variable = home_symbol(reader, node->symbol);
    if (differs_between_threads(reader->file, node->symbol))
        obstruct(reader, node, "each thread has its own '%s'", variable->name->text);
    if (variable != node->symbol && !same_linked_type(variable->type, node->symbol->type))
        obstruct(reader, node, "'%s' has different types in two files", variable->name->text);
    const Value *original =
        variable->type->kind == TYPE_RECORD ? binding_of(reader, variable) : NULL;
    if (original)
        return (Value){.place = original->place};
    if (is_private(reader, variable))
        return private_location(reader);
    const bool is_hidden = reader->frame ? !is_visible_at(reader->analysis, reader->loop, variable)
                                         : is_declared_in(variable, reader->body->tokens);
    const Place *place = place_of_object(reader->arena, variable, is_hidden);
    note_base(reader, place->base, node);
    return (Value){.place = place,
                   .is_invariant =
                       !is_hidden && !(place_scalar(place) && is_changing(reader, place)),
                   .constancy = NOT_CONSTANT};
}

static Value locate_pointee(Reader *reader, Value pointer)
{
    if (!pointer.place)
        pointer.place = place_somewhere(reader->arena, (Base){.kind = BASE_UNKNOWN});
    pointer.constancy = NOT_CONSTANT;
    return pointer;
}

/* For `p[k]` or `*p`, as against a subscript of the row itself. */
static Value follow_pointer(Reader *reader, const Node *lvalue, const Node *pointer, Value address)
{
    Value location = locate_pointee(reader, address);
    if (pointer->type->kind == TYPE_POINTER && consumer_of(lvalue)->kind != NODE_ADDRESS &&
        !assume_pointer_keeps_to_row(reader->arena, location.place, &location.assumptions))
        location.place = place_somewhere(reader->arena, location.place->base);
    return location;
}

/* A struct or vector that is not in memory, such as the result of ?: */
static Value locate_whole(Reader *reader, const Node *node)
{
    if (is_lvalue(node_strip(node)))
        return locate(reader, node);
    value_of(reader, node);
    return private_location(reader);
}

static Value locate_element(Reader *reader, const Node *node)
{
    const Node *base = node->index.base, *subscript = node->index.subscript;
    if (base->type->kind == TYPE_VECTOR) {
        /* A store to one lane may rewrite the others, so it stands for the whole vector. */
        Value vector = locate_whole(reader, base);
        value_of(reader, subscript);
        vector.is_invariant = false;
        return vector;
    }
    const Value array = value_of(reader, base), index = value_of(reader, subscript);
    return follow_pointer(reader, node, base,
                          compute(reader, TOKEN_PLUS, array, base->type, index, subscript->type));
}

static Value locate_member(Reader *reader, const Node *node)
{
    const Node *base = node->member.base;
    Value record = node->op == TOKEN_ARROW ? locate_pointee(reader, value_of(reader, base))
                                           : locate_whole(reader, base);
    /* A callee in another file has a Record of its own for the same struct. */
    const Type *type = record.place->type;
    const Field *field = node->field && type && type->kind == TYPE_RECORD
                             ? map_get(&type->record->fields_by_name, node->name)
                             : NULL;
    record.place = field ? place_field(reader->arena, record.place, field)
                         : place_somewhere(reader->arena, record.place->base);
    return record;
}

Value locate(Reader *reader, const Node *node)
{
    node = node_strip(node);
    if (node->type->kind == TYPE_UNKNOWN)
        obstruct(reader, node, "the type of '%s' is not known",
                 print_excerpt(reader->file->unit, node));
    else if (!is_lvalue(node))
        obstruct(reader, node, "it is not known where '%s' lies",
                 print_excerpt(reader->file->unit, node));
    if (reader->body->obstacle)
        return private_location(reader);
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return locate_variable(reader, node);
    case NODE_INDEX:
        return locate_element(reader, node);
    case NODE_MEMBER:
        return locate_member(reader, node);
    case NODE_DEREFERENCE:
        return follow_pointer(reader, node, node->dereference.operand,
                              value_of(reader, node->dereference.operand));
    case NODE_COMPOUND_LITERAL:
        read_type(reader, node->compound_literal.type_name);
        value_of(reader, node->compound_literal.initializer);
        reader->private_bytes += type_size(node->type);
        return private_location(reader);
    default:
        return private_location(reader);
    }
}

Value take_address(Reader *reader, const Node *node)
{
    const Value location = locate(reader, node);
    const Symbol *variable = variable_of(node) ? place_scalar(location.place) : NULL;
    if (variable)
        VEC_PUSH(reader->arena, reader->scalars,
                 (ScalarMention){node_strip(node), variable, .takes_address = true,
                                 .is_in_callee = reader->frame != NULL});
    return location;
}
