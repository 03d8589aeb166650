/* Structs that are copied whole. One has two layouts: the program's own, and that in lanes, where
 * each of its numbers has become a vector. A copy from one to the other goes number by number. */
#include "emitter/lockstep/writer.h"

static const char *write_lane_numbers(LaneWriter *writer, const char *lanes, const Type *type)
{
    return format_string(writer->arena, "(%s *)&(%s) + c2omp_lane, %s_LANES",
                         only_number(type)->name, lanes, writer->lanes);
}

const char *write_to_lane(LaneWriter *writer, const char *lanes, const char *plain,
                          const Type *type)
{
    const char *number = only_number(type)->name;
    return format_string(writer->arena, "%s_MOVE(%s, %s, (const %s *)&%s, 1, sizeof %s);",
                         writer->lanes, number, write_lane_numbers(writer, lanes, type), number,
                         plain, plain);
}

static const char *new_name(LaneWriter *writer)
{
    return format_string(writer->arena, "c2omp_whole%d", ++writer->temporaries);
}

static const char *declare_in_lanes(LaneWriter *writer, const char *name, const Type *type)
{
    return declare(writer, name, type, (LaneShape){.is_in_lanes = true}, NULL);
}

/* The ordinary struct that one lane of `lanes` holds. */
static const char *write_from_lane(LaneWriter *writer, const char *lanes, const Type *type)
{
    const char *name = new_name(writer), *number = only_number(type)->name;
    return format_string(writer->arena, "({ %s; %s_MOVE(%s, (%s *)&%s, 1, %s, sizeof %s); %s; })",
                         declare(writer, name, type, (LaneShape){0}, NULL), writer->lanes, number,
                         number, name, write_lane_numbers(writer, lanes, type), name, name);
}

/* Gives one lane of a place the value of an ordinary struct. */
static const char *write_store(LaneWriter *writer, const char *place, bool is_in_lanes,
                               const char *value, const Type *type)
{
    if (!is_in_lanes)
        return format_string(writer->arena, "%s = %s", place, value);
    const char *name = new_name(writer);
    return format_string(writer->arena, "({ const %s = %s; %s })",
                         declare(writer, name, type, (LaneShape){0}, NULL), value,
                         write_to_lane(writer, place, name, type));
}

const char *write_plain_struct(LaneWriter *writer, const Node *node)
{
    if (node->kind == NODE_CALL)
        return write_call(writer, node);
    const Node *lvalue = node->kind == NODE_ASSIGN ? node_strip(node->assign.target) : node;
    const char *place = write_place(writer, lvalue);
    const bool is_in_lanes = lane_shape(writer->routine, lvalue).is_in_lanes;
    if (node->kind == NODE_ASSIGN)
        return write_store(writer, place, is_in_lanes, write_scalar(writer, node->assign.value),
                           node->type);
    return is_in_lanes ? write_from_lane(writer, place, node->type) : place;
}

static bool is_one_place_in_lanes(const LaneWriter *writer, const Node *node)
{
    return !is_by_lane(writer->routine, node) && lane_shape(writer->routine, node).is_in_lanes;
}

const char *write_copy_in_lanes(LaneWriter *writer, const char *target, const char *address,
                                const Type *type)
{
    const Type *number = only_number(type);
    return is_vector_element(number)
               ? format_string(writer->arena, "%s_COPY(%s, (%s), (%s))", writer->lanes,
                               number->name, target, address)
               : format_string(writer->arena, "__builtin_memmove(&%s, %s, sizeof %s)", target,
                               address, target);
}

const char *write_struct_filling(LaneWriter *writer, const char *target, const Node *value)
{
    Arena *arena = writer->arena;
    value = node_strip(value);
    const bool is_alone = is_by_lane(writer->routine, value);
    if (value->kind == NODE_CALL && !is_alone)
        return format_string(arena, "%s;", write_call_into(writer, value, target));
    if (is_one_place_in_lanes(writer, value)) {
        const char *address = format_string(arena, "&%s", write_place(writer, value));
        return format_string(arena, "%s;",
                             write_copy_in_lanes(writer, target, address, value->type));
    }
    const char *name = new_name(writer),
               *plain = declare(writer, name, value->type, (LaneShape){0}, NULL);
    const char *store = write_to_lane(writer, target, name, value->type);
    return is_alone ? format_string(arena, "%s_IN_TURN { const %s = %s; %s }", writer->lanes, plain,
                                    write_by_lane(writer, value), store)
                    : format_string(arena, "{ const %s = %s; %s_IN_TURN %s }", plain,
                                    write_scalar(writer, value), writer->lanes, store);
}

/* An address that all lanes share is worked out once, as that may have effects. */
static const char *write_scatter(LaneWriter *writer, const Node *target, const char *lanes)
{
    Arena *arena = writer->arena;
    const bool is_alone = is_by_lane(writer->routine, target);
    const char *pointer = new_name(writer);
    writer->is_by_lane = is_alone;
    const char *address =
        format_string(arena, "__auto_type %s = &%s;", pointer, write_place(writer, target));
    writer->is_by_lane = false;
    const char *store = write_store(writer, format_string(arena, "*%s", pointer),
                                    lane_shape(writer->routine, target).is_in_lanes,
                                    write_from_lane(writer, lanes, target->type), target->type);
    return is_alone ? format_string(arena, "%s_IN_TURN { %s %s; }", writer->lanes, address, store)
                    : format_string(arena, "%s %s_IN_TURN %s;", address, writer->lanes, store);
}

/* The value goes by way of a temporary, as it may be made from the target. */
const char *write_struct_effect(LaneWriter *writer, const Node *node)
{
    Arena *arena = writer->arena;
    if (node->kind == NODE_CALL)
        return write_call(writer, node);
    const Node *target = node_strip(node->assign.target);
    const char *name = new_name(writer), *declaration = declare_in_lanes(writer, name, node->type);
    const char *filling = write_struct_filling(writer, name, node->assign.value);
    if (!is_one_place_in_lanes(writer, target))
        return format_string(arena, "({ %s; %s %s })", declaration, filling,
                             write_scatter(writer, target, name));
    return format_string(arena, "({ %s; %s %s; })", declaration, filling,
                         write_copy_in_lanes(writer, write_place(writer, target),
                                             format_string(arena, "&%s", name), node->type));
}
