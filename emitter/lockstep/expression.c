/* An expression is written in one of three ways: once, if all lanes have the same value; as a
 * vector; or for the lane `c2omp_lane`, inside a loop over the lanes. The tree keeps the user's
 * parentheses, and what is put in an operand's place binds at least as tightly. */
#include "analysis/expression.h"
#include "analysis/library.h"
#include "ast/fold.h"
#include "emitter/lockstep/writer.h"

#include <inttypes.h>

static const char *write_constant(LaneWriter *writer, const Node *node)
{
    int64_t value = 0;
    fold_integer(node, &value);
    if (type_same(node->type, type_basic(BASIC_INT)) && value >= 0)
        return format_string(writer->arena, "%" PRId64, value);
    return format_string(writer->arena, "((%s)%" PRIu64 "ul)", node->type->name, (uint64_t)value);
}

const char *write_place(LaneWriter *writer, const Node *node)
{
    Arena *arena = writer->arena;
    node = node_strip(node);
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return write_variable(writer,
                              lane_variable(writer->lockstep, writer->routine, node->symbol));
    case NODE_INDEX: {
        const char *base = write_scalar(writer, node->index.base);
        return format_string(arena, "%s[%s]", base, write_scalar(writer, node->index.subscript));
    }
    case NODE_MEMBER: {
        const Node *base = node->member.base;
        return format_string(arena, "%s%s%s",
                             (is_struct(base->type) ? write_place : write_scalar)(writer, base),
                             token_spelling(node->op), write_name(writer, node->name));
    }
    default:
        return format_string(arena, "(*%s)", write_scalar(writer, node->dereference.operand));
    }
}

static const char *write_pair(LaneWriter *writer, const Node *node)
{
    const char *left =
        (node->op == TOKEN_COMMA ? write_effect : write_scalar)(writer, node->kids[0]);
    return format_string(writer->arena, "%s %s %s", left, token_spelling(node->op),
                         write_scalar(writer, node->kids[1]));
}

static const char *write_cast(LaneWriter *writer, const Node *node)
{
    const Node *operand = node->cast.operand;
    if (node->type->kind == TYPE_VOID)
        return format_string(writer->arena, "(void)(%s)", write_effect(writer, operand));
    /* A pointer has the type that it is cast to already, but for qualifiers. */
    if (node->type->kind == TYPE_POINTER)
        return is_null_constant(node) ? "0" : write_scalar(writer, operand);
    return format_string(writer->arena, "(%s)%s", node->type->name, write_scalar(writer, operand));
}

static const char *write_operation(LaneWriter *writer, const Node *node)
{
    Arena *arena = writer->arena;
    switch (node->kind) {
    case NODE_NUMBER:
        return node->name->text;
    case NODE_CALL:
        return write_call(writer, node);
    case NODE_CAST:
        return write_cast(writer, node);
    case NODE_ADDRESS:
        return format_string(arena, "(&%s)", write_place(writer, node->address.operand));
    case NODE_UNARY:
    case NODE_PREFIX:
        return format_string(arena, "(%s%s)", token_spelling(node->op),
                             write_scalar(writer, node->kids[0]));
    case NODE_POSTFIX:
        return format_string(arena, "%s%s", write_scalar(writer, node->postfix.operand),
                             token_spelling(node->op));
    case NODE_BINARY:
    case NODE_ASSIGN:
        return write_pair(writer, node);
    case NODE_CONDITIONAL: {
        const char *condition = write_scalar(writer, node->conditional.condition),
                   *then = write_scalar(writer, node->conditional.then);
        return format_string(arena, "%s ? %s : %s", condition, then,
                             write_scalar(writer, node->conditional.otherwise));
    }
    default:
        return write_constant(writer, node);
    }
}

static const char *write_room(LaneWriter *writer, const Node *node, const Room *room)
{
    Arena *arena = writer->arena;
    const char *memory = format_string(arena, "c2omp_own->c2omp_rooms[%zu]", room->number);
    if (node->kind == NODE_CALL && calls_family(node, "calloc")) {
        const char *count = write_scalar(writer, node->call.arguments);
        memory =
            format_string(arena, "__builtin_memset(%s, 0, 1ul * (%s) * (%s) * %s_LANES)", memory,
                          count, write_scalar(writer, node->call.arguments->next), writer->lanes);
    }
    return format_string(arena, "((%s)%s)",
                         declare(writer, "", node->type, (LaneShape){.leads_to_lanes = true}, NULL),
                         memory);
}

const char *write_scalar(LaneWriter *writer, const Node *node)
{
    Arena *arena = writer->arena;
    const Room *room = map_get(&writer->lockstep->room_at, node);
    if (room)
        return write_room(writer, node, room);
    if (node_strip(node) != node)
        return format_string(arena, "(%s)", write_scalar(writer, node_strip(node)));
    if (is_struct(node->type))
        return write_plain_struct(writer, node);
    if (!is_lane_place(node))
        return write_operation(writer, node);
    const char *place = write_place(writer, node);
    if (!lane_shape(writer->routine, node).is_in_lanes || type_is_aggregate(node->type))
        return place;
    /* gcc 12 does the increment of v[i++][lane] *= 2 twice. */
    if (is_vector_element(node->type) && (modifies_anything(node) || holds_kind(node, NODE_CALL)))
        return format_string(arena, "((%s *)&%s)[c2omp_lane]", node->type->name, place);
    return format_string(arena, "%s[c2omp_lane]", place);
}

const char *write_by_lane(LaneWriter *writer, const Node *node)
{
    const bool was_by_lane = writer->is_by_lane;
    writer->is_by_lane = true;
    const char *text = write_scalar(writer, node);
    writer->is_by_lane = was_by_lane;
    return text;
}

/* As a vector of the type. */
static const char *write_vector(LaneWriter *writer, const Node *node, const Type *type);

/* Beside a vector, a scalar stands for one with its value in every lane. */
static const char *write_operand(LaneWriter *writer, const Node *node, const Type *type)
{
    if (lane_shape(writer->routine, node).varies)
        return write_vector(writer, node, type);
    const char *value = write_scalar(writer, node);
    return type_same(node->type, type)
               ? value
               : format_string(writer->arena, "(%s)(%s)", type->name, value);
}

/* To where each lane has its own address, or in another precision than the target's. */
static const char *write_scatter(LaneWriter *writer, const Node *node, const Type *type)
{
    Arena *arena = writer->arena;
    const int number = ++writer->temporaries;
    const Node *target = node_strip(node->assign.target);
    const char *value = write_vector(writer, node->assign.value, type), *address = "",
               *place = NULL;
    if (is_by_lane(writer->routine, target)) {
        place = write_by_lane(writer, target);
    } else {
        const LaneShape shape = {.leads_to_lanes = lane_shape(writer->routine, target).is_in_lanes};
        const char *name = format_string(arena, "c2omp_target%d", number),
                   *pointer = declare(writer, name, type_pointer(arena, target->type), shape, NULL);
        address = format_string(arena, " %s = &%s;", pointer, write_place(writer, target));
        place = format_string(arena, shape.leads_to_lanes ? "(*%s)[c2omp_lane]" : "*%s", name);
    }
    const char *store = format_string(arena, "%s %s c2omp_value%d[c2omp_lane]", place,
                                      token_spelling(node->op), number);
    store = is_discarded(node) ? format_string(arena, "%s_EACH %s", writer->lanes, store)
                               : format_string(arena, "%s_GATHER(%s, (%s))", writer->lanes,
                                               node->type->name, store);
    return format_string(arena, "({ const %s_%s c2omp_value%d = %s;%s %s; })", writer->lanes,
                         type->name, number, value, address, store);
}

static const char *write_assignment(LaneWriter *writer, const Node *node)
{
    const Node *target = node_strip(node->assign.target), *value = node->assign.value;
    const bool is_plain = node->op == TOKEN_ASSIGN;
    const Type *type = is_plain ? node->type : type_common(node->type, value->type);
    if (is_by_lane(writer->routine, target) || !lane_shape(writer->routine, target).is_in_lanes ||
        !type_same(type, node->type))
        return write_scatter(writer, node, type);
    const char *place = write_place(writer, target);
    return format_string(writer->arena, "%s %s %s", place, token_spelling(node->op),
                         (is_plain ? write_vector : write_operand)(writer, value, type));
}

/* In the node's own type. */
static const char *write_vector_operation(LaneWriter *writer, const Node *node)
{
    Arena *arena = writer->arena;
    const Type *type = node->type;
    if (node_strip(node) != node)
        return format_string(arena, "(%s)", write_vector(writer, node_strip(node), type));
    switch (node->kind) {
    case NODE_CALL:
        return write_call(writer, node);
    case NODE_CAST:
        return write_vector(writer, node->cast.operand, type);
    case NODE_UNARY:
        return format_string(arena, "(%s%s)", token_spelling(node->op),
                             write_vector(writer, node->unary.operand, type));
    case NODE_ASSIGN:
        return write_assignment(writer, node);
    case NODE_BINARY: {
        const char *left = node->op == TOKEN_COMMA ? write_effect(writer, node->binary.left)
                                                   : write_operand(writer, node->binary.left, type);
        return format_string(arena, "%s %s %s", left, token_spelling(node->op),
                             write_operand(writer, node->binary.right, type));
    }
    case NODE_CONDITIONAL: {
        const char *condition = write_scalar(writer, node->conditional.condition),
                   *then = write_vector(writer, node->conditional.then, type);
        return format_string(arena, "%s ? %s : %s", condition, then,
                             write_vector(writer, node->conditional.otherwise, type));
    }
    default:
        return write_place(writer, node);
    }
}

static const char *write_vector(LaneWriter *writer, const Node *node, const Type *type)
{
    Arena *arena = writer->arena;
    if (is_by_lane(writer->routine, node))
        return format_string(arena, "%s_GATHER(%s, (%s))", writer->lanes, type->name,
                             write_by_lane(writer, node));
    if (!lane_shape(writer->routine, node).varies)
        return format_string(arena, "%s_SPREAD(%s, (%s))", writer->lanes, type->name,
                             write_scalar(writer, node));
    const char *vector = write_vector_operation(writer, node);
    return type_same(node->type, type)
               ? vector
               : format_string(arena, "__builtin_convertvector((%s), %s_%s)", vector, writer->lanes,
                               type->name);
}

const char *write_effect(LaneWriter *writer, const Node *node)
{
    Arena *arena = writer->arena;
    if (writer->is_by_lane)
        return write_scalar(writer, node);
    if (is_by_lane(writer->routine, node))
        return format_string(arena, "({ %s_%s %s; })", writer->lanes,
                             holds_kind(node, NODE_CALL) ? "IN_TURN" : "EACH",
                             write_by_lane(writer, node));
    if (node_strip(node) != node)
        return format_string(arena, "(%s)", write_effect(writer, node_strip(node)));
    if (is_binary(node, TOKEN_COMMA)) {
        const char *left = write_effect(writer, node->binary.left);
        return format_string(arena, "%s, %s", left, write_effect(writer, node->binary.right));
    }
    if (is_struct(node->type))
        return write_struct_effect(writer, node);
    return lane_shape(writer->routine, node).varies ? write_vector(writer, node, node->type)
                                                    : write_scalar(writer, node);
}

const char *write_filling(LaneWriter *writer, const char *target, const Type *type,
                          const Node *value)
{
    Arena *arena = writer->arena;
    if (is_struct(type))
        return write_struct_filling(writer, target, value);
    if (is_vector_element(type))
        return format_string(arena, "%s = (%s);", target, write_vector(writer, value, type));
    if (is_by_lane(writer->routine, value) || is_null_constant(value))
        return format_string(arena, "%s_EACH %s[c2omp_lane] = %s;", writer->lanes, target,
                             write_by_lane(writer, value));
    /* It is evaluated once, as it may have effects. */
    const bool varies = lane_shape(writer->routine, value).varies;
    return format_string(
        arena, "{ __auto_type c2omp_once = (%s); %s_EACH %s[c2omp_lane] = c2omp_once%s; }",
        varies ? write_vector(writer, value, value->type) : write_scalar(writer, value),
        writer->lanes, target, varies ? "[c2omp_lane]" : "");
}
