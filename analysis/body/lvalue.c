/* Finds where lvalues lie, and records what is read and written. */
#include "analysis/body/reader.h"

#include "analysis/expression.h"
#include "analysis/memory/rows.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

/* The pairs of accesses are compared, so their number is bounded. */
enum { MAX_ACCESSES = 1500 };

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

static bool is_private(const Reader *reader, const Symbol *variable)
{
    return variable->storage == STORAGE_AUTOMATIC &&
           is_declared_in(variable, reader->loop->node->tokens);
}

static Value private_location(Reader *reader)
{
    return (Value){.place = place_somewhere(reader->arena, (Base){.kind = BASE_PRIVATE})};
}

static Value locate_variable(Reader *reader, const Node *node)
{
    const Symbol *variable = node->symbol;
    if (differs_between_threads(reader->analysis, variable))
        obstruct(reader, node, "each thread has its own '%s'", variable->name->text);
    if (is_private(reader, variable))
        return private_location(reader);
    const TokenRange loop = reader->loop->node->tokens;
    const bool changes =
        is_scalar_type(variable->type) && count_writes(reader->analysis, variable, loop);
    return (Value){.place = place_of_object(reader->arena, variable),
                   .is_invariant = !changes && !is_declared_in(variable, loop),
                   .constancy = NOT_CONSTANT};
}

static Value locate_pointee(Reader *reader, const Node *node, Value pointer)
{
    if (!pointer.place)
        pointer.place = place_somewhere(reader->arena, (Base){.kind = BASE_UNKNOWN});
    const Symbol *object = pointer.place->base.object;
    if (object && is_scalar_type(object->type))
        obstruct(reader, node, "'%s' is reached through its address", object->name->text);
    pointer.constancy = NOT_CONSTANT;
    return pointer;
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
    return locate_pointee(reader, node,
                          compute(reader, TOKEN_PLUS, array, base->type, index, subscript->type));
}

static Value locate_member(Reader *reader, const Node *node)
{
    const Node *base = node->member.base;
    Value record = node->op == TOKEN_ARROW ? locate_pointee(reader, node, value_of(reader, base))
                                           : locate_whole(reader, base);
    if (node->field)
        record.place = place_field(reader->arena, record.place, node->field);
    return record;
}

Value locate(Reader *reader, const Node *node)
{
    node = node_strip(node);
    if (node->type->kind == TYPE_UNKNOWN)
        obstruct(reader, node, "the type of '%s' is not known",
                 print_excerpt(reader->analysis->unit, node));
    else if (!is_lvalue(node))
        obstruct(reader, node, "it is not known where '%s' lies",
                 print_excerpt(reader->analysis->unit, node));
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
        return locate_pointee(reader, node, value_of(reader, node->dereference.operand));
    case NODE_COMPOUND_LITERAL:
        read_type(reader, node->compound_literal.type_name);
        value_of(reader, node->compound_literal.initializer);
        reader->private_bytes += type_size(node->type);
        return private_location(reader);
    default:
        return private_location(reader);
    }
}

static bool is_repeat(const Access *old, const Access *access)
{
    return old->writes == access->writes && old->range == access->range &&
           place_equal(old->place, access->place) && old->assumptions == access->assumptions &&
           old->node->type->kind == access->node->type->kind;
}

static void add_access(Reader *reader, Access access)
{
    Body *body = reader->body;
    for (size_t i = body->accesses.count; i-- > 0;)
        if (is_repeat(&body->accesses.items[i], &access))
            return;
    if (body->accesses.count == MAX_ACCESSES)
        obstruct(reader, access.node, "it has more than %d different accesses", MAX_ACCESSES);
    VEC_PUSH(reader->arena, body->accesses, access);
}

static ScalarUse *note_scalar(Reader *reader, const Node *node, bool writes)
{
    ScalarUse *use = map_get(&reader->scalars, node->symbol);
    if (!use) {
        use = ARENA_NEW(reader->arena, ScalarUse);
        use->variable = node->symbol;
        map_set(reader->arena, &reader->scalars, node->symbol, use);
        VEC_PUSH(reader->arena, reader->body->scalars, use);
    }
    VEC_PUSH(reader->arena, use->uses, node);
    if (writes && !use->first_write)
        use->first_write = node;
    return use;
}

static bool has_volatile_part(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    if (type->kind == TYPE_RECORD)
        FOR_EACH(Field *const, field, type->record->fields)
            if ((*field)->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC))
                return true;
    return type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC);
}

static bool is_named_scalar(const Node *node)
{
    return node->kind == NODE_IDENTIFIER && is_scalar_type(node->type);
}

Value take_address(Reader *reader, const Node *node)
{
    const Value location = locate(reader, node);
    if (is_named_scalar(node_strip(node)) && location.place->base.object)
        note_scalar(reader, node_strip(node), false)->address = node;
    return location;
}

static void touch(Reader *reader, const Node *node, Value location, bool writes)
{
    if (reader->body->obstacle)
        return;
    if (has_volatile_part(node->type))
        obstruct(reader, node, "'%s' is volatile or atomic, so the order of its accesses matters",
                 print_excerpt(reader->analysis->unit, node));
    const Type *type = node->type;
    reader->body->is_straight &=
        type->kind == TYPE_POINTER || (type_is_real(type) && type_size(type) <= 8);
    const bool names_scalar = is_named_scalar(node);
    if (location.place->base.kind == BASE_PRIVATE) {
        reader->body->is_straight &= names_scalar;
        return;
    }
    if (names_scalar)
        note_scalar(reader, node, writes);
    if (names_scalar && !is_exposed(reader->analysis, node->symbol))
        return;
    if (leaves_its_row(reader->arena, location.place))
        location.place = place_somewhere(reader->arena, location.place->base);
    reader->range->work += !names_scalar;
    map_set(reader->arena, &reader->body->place_of_node, node, location.place);
    add_access(reader, (Access){location.place, node, reader->range->loop ? reader->range : NULL,
                                location.assumptions, writes, names_scalar});
}

/* A variable's own fields are always there to be read; anything behind a subscript may not be. */
static bool may_be_absent(const Place *place)
{
    int64_t index = 0;
    for (; place->outer; place = place->outer)
        if (!place->field && !(poly_is_constant(place->index, &index) && place->outer->type &&
                               index >= 0 && index < place->outer->type->length))
            return true;
    return place->is_vague;
}

/* In `if (use) w = q;  for (...) if (use) ... w[i]`, a guard must not look at w. */
static bool may_be_unset(const Reader *reader, const Node *node)
{
    return is_named_scalar(node) && node->symbol && !node->symbol->initializer &&
           !is_exposed(reader->analysis, node->symbol) &&
           !is_set_before(reader->analysis, node, reader->loop);
}

Value load(Reader *reader, const Node *node, Value location)
{
    node = node_strip(node);
    if (node->type->kind == TYPE_ARRAY) {
        location.place = place_element(reader->arena, location.place,
                                       poly_constant(reader->arena, 0), node->type->base);
        return location;
    }
    touch(reader, node, location, false);
    const Value *bound = is_named_scalar(node) ? map_get(&reader->bindings, node->symbol) : NULL;
    if (bound)
        return *bound;
    /* Memory at an invariant address is taken to hold an invariant value. The dependence test
     * makes sure of that, by showing that no iteration writes it. */
    return (Value){.is_invariant = location.is_invariant,
                   .constancy = NOT_CONSTANT,
                   .may_trap = location.may_trap || may_be_absent(location.place) ||
                               may_be_unset(reader, node)};
}

void store(Reader *reader, const Node *node, Value location, Value value)
{
    node = node_strip(node);
    touch(reader, node, location, true);
    if (is_named_scalar(node) && node->symbol)
        bind_variable(reader, node->symbol, value);
}
