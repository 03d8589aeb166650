/* Structs, short arrays and memory, for run_iteration().
 * A local struct or array has a cell for each part, and pointers to those are followed. Any other
 * pointer needs no value, since the loop's account tells where each lvalue lies. */
#include "analysis/sampling/runner.h"

#include "analysis/body/reader.h"
#include "analysis/expression.h"

enum { MAX_PARTS = 16 };

bool has_parts(const Type *type)
{
    return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY;
}

/* 0 if they cannot be told apart. */
static int64_t count_parts(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->length > 0 ? type->length : 0;
    if (type->kind != TYPE_RECORD || type->record->is_union)
        return 0;
    FOR_EACH(Field *const, field, type->record->fields)
        if (!(*field)->name || (*field)->is_bit_field ||
            (*field)->alignment < type_alignment((*field)->type))
            return 0;
    return (int64_t)type->record->fields.count;
}

static const Type *type_of_part(const Type *whole, int64_t part)
{
    return whole->kind == TYPE_ARRAY ? whole->base : whole->record->fields.items[part]->type;
}

static Cell *cell_at(Runner *runner, const Place *place)
{
    if (!place->type || place->is_vague || place->base.is_hidden)
        return no_cell(runner);
    if (!place_scalar(place))
        return intern_cell(runner, (Cell){.place = place, .type = place->type});
    Runner outside = *runner;
    outside.function = NULL;
    Cell *cell = cell_of_variable(&outside, place_scalar(place));
    return cell ? cell : no_cell(runner);
}

static Cell *part_of(Runner *runner, const Cell *whole, int64_t part)
{
    Arena *arena = runner->graph->arena;
    if (!whole || part < 0 || part >= count_parts(whole->type))
        return no_cell(runner);
    const Type *type = type_of_part(whole->type, part);
    if (whole->is_local)
        return intern_cell(runner, (Cell){.variable = whole->variable,
                                          .parent = whole,
                                          .element = part,
                                          .type = type,
                                          .is_local = true});
    const Place *place =
        whole->place ? whole->place : place_of_object(arena, whole->variable, false);
    Cell *cell =
        cell_at(runner, whole->type->kind == TYPE_ARRAY
                            ? place_element(arena, place, poly_constant(arena, part), type)
                            : place_field(arena, place, whole->type->record->fields.items[part]));
    if (cell && !cell->node)
        cell->node = whole->node;
    return cell;
}

/* The parts are listed from the last to the first. */
static Quantity *add_part(Runner *runner, Quantity *parts, Quantity *part)
{
    return quantity_intern(runner->graph,
                           (Quantity){QUANTITY_PARTS, type_unknown(), .operands = {part, parts}});
}

Quantity *read_parts(Runner *runner, Cell *whole)
{
    Quantity *parts = NULL;
    for (int64_t part = 0; part < count_parts(whole->type) && !runner->has_failed; part++)
        parts = add_part(runner, parts,
                         read_target(runner, (Target){.cell = part_of(runner, whole, part)}));
    return parts ? parts : runner_fail(runner);
}

void write_parts(Runner *runner, Cell *whole, Quantity *parts)
{
    int64_t count = count_parts(whole->type);
    for (; count > 0 && parts && parts->kind == QUANTITY_PARTS; parts = parts->operands[1])
        write_target(runner, (Target){.cell = part_of(runner, whole, --count)}, parts->operands[0]);
    if (count || parts)
        runner_fail(runner);
}

/* Gives the part that an item of a list is for, if it is not the next. */
static int64_t designated_part(Runner *runner, const Type *type, const Node *designator)
{
    const Field *field =
        type->kind == TYPE_RECORD && designator->kind == NODE_FIELD_DESIGNATOR && !designator->next
            ? map_get(&type->record->fields_by_name, designator->name)
            : NULL;
    if (!field)
        runner_fail(runner);
    return field ? (int64_t)field->index : 0;
}

/* An initializer that is absent gives zeros. */
Quantity *run_initializer(Runner *runner, const Type *type, const Node *initializer)
{
    if (!initializer && !has_parts(type))
        return run_conversion(runner, type,
                              quantity_integer(runner->graph, type_basic(BASIC_INT), 0));
    if (initializer && initializer->kind != NODE_INITIALIZER_LIST) {
        Quantity *value = run_expression(runner, initializer);
        return has_parts(type) ? value : run_conversion(runner, type, value);
    }
    const int64_t count = runner->notes ? count_parts(type) : 0;
    const Node *items[MAX_PARTS] = {0};
    int64_t part = 0;
    if (!count || count > MAX_PARTS)
        return runner_fail(runner);
    FOR_EACH_ITEM(item, initializer ? initializer->initializer_list.items : NULL) {
        const bool is_designated = item->kind == NODE_DESIGNATED;
        part = is_designated ? designated_part(runner, type, item->designated.designators) : part;
        if (part >= count || items[part] || modifies_anything(item))
            return runner_fail(runner);
        items[part++] = is_designated ? item->designated.value : item;
    }
    Quantity *parts = NULL;
    for (part = 0; part < count; part++)
        parts =
            add_part(runner, parts, run_initializer(runner, type_of_part(type, part), items[part]));
    return parts;
}

/* Puts in the values that the indices of the unrolled loops have now. */
static const Place *in_this_round(Runner *runner, const Place *place, const Range *range)
{
    Arena *arena = runner->graph->arena;
    FOR_EACH(const Range *const, each, range->children) {
        const Range *inner = *each;
        FOR_EACH(Cell *const, cell, runner->trial->cells) {
            const Quantity *value = runner->trial->contents.of[(*cell)->number];
            if (inner->loop && inner->loop->header.start && inner->index[FIRST] &&
                (*cell)->variable == inner->loop->header.index && value && is_natural(value))
                place = place_substitute(arena, place, inner->index[FIRST],
                                         poly_constant(arena, (int64_t)value->bits));
        }
        place = in_this_round(runner, place, inner);
    }
    return place;
}

/* NULL if it points to memory. */
static Cell *pointee(Runner *runner, const Node *pointer)
{
    const Quantity *value = run_expression(runner, pointer);
    if (value->kind == QUANTITY_CHOICE || number_type(value->type))
        runner_fail(runner);
    return value->kind == QUANTITY_ADDRESS ? value->cell : NULL;
}

/* Runs the operands of an lvalue. NULL unless it is local to the iteration. */
static Cell *find_local(Runner *runner, const Node *node)
{
    node = node_strip(node);
    Cell *cell = NULL;
    switch (runner_goes_on(runner) ? node->kind : NODE_UNPARSED) {
    case NODE_IDENTIFIER:
        return node->symbol && is_local_to_trial(runner, node->symbol)
                   ? cell_of_variable(runner, node->symbol)
                   : NULL;
    case NODE_DEREFERENCE:
        return pointee(runner, node->dereference.operand);
    case NODE_MEMBER:
        cell = node->op == TOKEN_ARROW ? pointee(runner, node->member.base)
                                       : find_local(runner, node->member.base);
        if (cell && (!node->field || node->field->owner != cell->type->record))
            return no_cell(runner);
        return cell ? part_of(runner, cell, (int64_t)node->field->index) : NULL;
    case NODE_INDEX: {
        cell = pointee(runner, node->index.base);
        const Quantity *subscript = run_expression(runner, node->index.subscript);
        if (cell && (!is_natural(subscript) || subscript->bits >= MAX_PARTS || !cell->parent ||
                     cell->parent->type->kind != TYPE_ARRAY))
            return no_cell(runner);
        return cell ? part_of(runner, cell->parent, cell->element + (int64_t)subscript->bits)
                    : NULL;
    }
    default:
        return no_cell(runner);
    }
}

static bool is_packed(const Place *place)
{
    for (; place->outer; place = place->outer)
        if (place->field && !count_parts(place->outer->type))
            return true;
    return false;
}

Cell *locate_cell(Runner *runner, const Node *lvalue)
{
    lvalue = node_strip(lvalue);
    if (lvalue->kind == NODE_IDENTIFIER && !has_parts(lvalue->type))
        return cell_of_variable(runner, lvalue->symbol);
    Cell *local = find_local(runner, lvalue);
    if (local || runner->has_failed)
        return local;
    const Place *place = map_get(&runner->notes->place_of_node, lvalue);
    if (!place || !place->type || !type_same(place->type, lvalue->type) || is_packed(place))
        return no_cell(runner);
    return cell_at(runner, in_this_round(runner, place, runner->loop->body->range));
}

static Quantity *point_to(Runner *runner, Cell *local)
{
    return quantity_intern(runner->graph, (Quantity){local ? QUANTITY_ADDRESS : QUANTITY_POINTER,
                                                     type_unknown(), .cell = local});
}

/* NULL if the expression is not a pointer, or gets its value as a number would. */
Quantity *run_pointer(Runner *runner, const Node *node)
{
    const bool is_array = node->type->kind == TYPE_ARRAY;
    if (!is_array && node->type->kind != TYPE_POINTER)
        return NULL;
    if (node->kind == NODE_ADDRESS)
        return point_to(runner, find_local(runner, node->address.operand));
    if (is_lvalue(node) && node->kind != NODE_PAREN) {
        Cell *local = find_local(runner, node);
        if (local && !is_array)
            return read_target(runner, (Target){.cell = local});
        return point_to(runner, local ? part_of(runner, local, 0) : NULL);
    }
    if (!is_binary(node, TOKEN_PLUS) && !is_binary(node, TOKEN_MINUS))
        return NULL;
    run_expression(runner, node->binary.right);
    return pointee(runner, node->binary.left) ? runner_fail(runner) : point_to(runner, NULL);
}
