#include "parser/resolve/initializers.h"

#include "ast/fold.h"

/* Inner braces may be left out, and a designator may jump to any depth (C11 6.7.9p17-20). So we
 * keep the whole path from the array down to the subobject that is to be initialized next. */
typedef struct {
    const Type *aggregate;
    int64_t index;
} Step;

typedef struct {
    Arena *arena;
    VEC(Step) steps;
} Path;

static bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->kind == TYPE_RECORD;
}

static int64_t count_of(const Type *aggregate)
{
    return aggregate->kind == TYPE_RECORD ? (int64_t)aggregate->record->fields.count
                                          : aggregate->length;
}

static const Type *current_type(const Path *path)
{
    const Step step = VEC_LAST(path->steps);
    return step.aggregate->kind == TYPE_RECORD
               ? step.aggregate->record->fields.items[step.index]->type
               : step.aggregate->base;
}

static bool is_at_padding(const Step *step)
{
    if (step->aggregate->kind != TYPE_RECORD || step->index >= count_of(step->aggregate))
        return false;
    const Field *field = step->aggregate->record->fields.items[step->index];
    return field->is_bit_field && !field->name;
}

static void skip_padding(Step *step)
{
    while (is_at_padding(step))
        step->index++;
}

/* False if the current subobject has no first part that we know of. */
static bool descend(Path *path)
{
    Step step = {current_type(path), 0};
    if (!is_aggregate(step.aggregate) || type_size(step.aggregate) <= 0)
        return false;
    skip_padding(&step);
    VEC_PUSH(path->arena, path->steps, step);
    return step.index < count_of(step.aggregate);
}

static void advance(Path *path)
{
    for (;; path->steps.count--) {
        Step *step = &VEC_LAST(path->steps);
        const bool is_union =
            step->aggregate->kind == TYPE_RECORD && step->aggregate->record->is_union;
        step->index++;
        skip_padding(step);
        if (path->steps.count == 1 || (!is_union && step->index < count_of(step->aggregate)))
            return;
    }
}

/* The path ends in the record where the name was looked up; anonymous members may lie between. */
static bool select_field(Path *path, const Field *field)
{
    if (VEC_LAST(path->steps).aggregate->record != field->owner &&
        !(select_field(path, field->owner->as_member) && descend(path)))
        return false;
    VEC_LAST(path->steps).index = (int64_t)field->index;
    return true;
}

static bool designate(Path *path, const Node *designator)
{
    Step *step = &VEC_LAST(path->steps);
    if (designator->kind == NODE_FIELD_DESIGNATOR) {
        const Field *field =
            step->aggregate->kind == TYPE_RECORD
                ? map_get(&step->aggregate->record->fields_by_name, designator->name)
                : NULL;
        return field && select_field(path, field);
    }
    const Node *last = designator->index_designator.last;
    return step->aggregate->kind != TYPE_RECORD &&
           fold_integer(last ? last : designator->index_designator.first, &step->index) &&
           step->index >= 0 && step->index < INT64_MAX / 2;
}

static bool follow_designators(Path *path, const Node *designators)
{
    path->steps.count = 1;
    for (const Node *designator = designators; designator; designator = designator->next)
        if (!designate(path, designator) || (designator->next && !descend(path)))
            return false;
    return true;
}

static bool is_string_for(const Type *type, const Node *value)
{
    return type->kind == TYPE_ARRAY && type_is_integer(type->base) &&
           node_strip(value)->kind == NODE_STRING;
}

/* Goes down to what the value initializes. False if that cannot be told. */
static bool find_target(Path *path, const Node *value)
{
    if (value->kind == NODE_INITIALIZER_LIST)
        return true;
    for (;;) {
        const Type *type = current_type(path);
        if (!is_aggregate(type))
            return type->kind != TYPE_UNKNOWN;
        if (is_string_for(type, value) ||
            (type->kind != TYPE_ARRAY && type_same(type, value->type)))
            return true;
        if (value->type->kind == TYPE_UNKNOWN || !descend(path))
            return false;
    }
}

static int64_t length_of_list(Arena *arena, const Type *array, const Node *items)
{
    Path path = {.arena = arena};
    VEC_PUSH(arena, path.steps, (Step){array, 0});
    int64_t length = 0;
    for (const Node *item = items; item; item = item->next) {
        const bool is_designated = item->kind == NODE_DESIGNATED;
        if ((is_designated && !follow_designators(&path, item->designated.designators)) ||
            !find_target(&path, is_designated ? item->designated.value : item))
            return UNKNOWN_SIZE;
        if (path.steps.items[0].index >= length)
            length = path.steps.items[0].index + 1;
        advance(&path);
    }
    return length;
}

const Type *initialized_type(Arena *arena, const Type *type, const Node *initializer)
{
    if (!type->lacks_length)
        return type;
    int64_t length =
        initializer->type->kind == TYPE_ARRAY ? initializer->type->length : UNKNOWN_SIZE;
    if (initializer->kind == NODE_INITIALIZER_LIST) {
        const Node *items = initializer->initializer_list.items;
        length = items && is_string_for(type, items) ? items->type->length
                                                     : length_of_list(arena, type, items);
    }
    return type_array(arena, type->base, length);
}
