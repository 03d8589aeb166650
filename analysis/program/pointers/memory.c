/* memory.c - Where lvalues lie, and what loading and storing them does. */
#include "analysis/program/closure.h"
#include "analysis/program/hidden.h"
#include "analysis/program/pointers/tracer.h"
#include "analysis/scalars/usage.h"

/* A struct with more parts than this is copied as bytes. */
enum { MAX_COPIED_PARTS = 96, MAX_RIVALS = 16 };

bool is_within_unseen_reach(const World *world, const Symbol *variable)
{
    const Linkage *linkage = linkage_of(world, variable);
    return (linkage && !(world->is_closed && linkage->is_defined)) ||
           hidden_use(world, variable) >= HIDDEN_DISTURBED ||
           (variable->storage >= STORAGE_STATIC && is_entry_point(world, variable));
}

Set *variable_address(Tracer *t, Instance *instance, const Symbol *variable)
{
    if (variable->has_other_name)
        return anything(t);
    const bool is_automatic = variable->storage <= STORAGE_PARAMETER && instance;
    Map *objects = is_automatic ? &instance->locals : &t->statics;
    variable = linked_symbol(t->world, variable);
    Object *object = map_get(objects, variable);
    if (object)
        return object->address;
    object = object_new(&t->graph, (Object){.variable = variable,
                                            .frame = is_automatic ? instance->function : NULL});
    map_set(t->arena, objects, variable, object);
    note_finding(t, &t->variables, variable, object->address);
    if (is_within_unseen_reach(t->world, variable))
        set_include(&t->graph, object->address, t->graph.escaped);
    return object->address;
}

/* One field stands for those of all files that read the same header. */
static const Field *linked_field(Tracer *t, const Field *field)
{
    if (t->world->files.count == 1)
        return field;
    const Record *linked = map_get(&t->linked_fields, field->owner);
    if (linked)
        return linked->fields.items[field->index];

    const Field *first = field->owner->fields.items[0];
    const void *key = first->name ? (const void *)first->name : first;
    typedef VEC(const Field *) Rivals;
    Rivals *rivals = map_get(&t->first_fields, key);
    if (!rivals)
        map_set(t->arena, &t->first_fields, key, rivals = ARENA_NEW(t->arena, Rivals));
    FOR_EACH(const Field *, rival, *rivals)
        if (!linked && same_linked_field(*rival, first))
            linked = (*rival)->owner;
    if (!linked && rivals->count < MAX_RIVALS)
        VEC_PUSH(t->arena, *rivals, first);
    linked = linked ? linked : field->owner;
    map_set(t->arena, &t->linked_fields, field->owner, linked);
    return linked->fields.items[field->index];
}

static bool lies_in_union(const Record *record)
{
    return record->is_union || (record->enclosing && lies_in_union(record->enclosing));
}

static Spot field_spot(Tracer *t, Spot spot, const Field *field)
{
    spot.is_inside = true;
    spot.is_in_union |= lies_in_union(field->owner);
    spot.part.inner = spot.is_in_union ? NULL : linked_field(t, field);
    if (!spot.part.outer)
        spot.part.outer = spot.part.inner;
    return spot;
}

Set *spot_address(Tracer *t, Spot spot)
{
    return spot.is_inside ? set_moved(&t->graph, spot.objects) : spot.objects;
}

static bool is_lvalue(const Node *node)
{
    return node->kind == NODE_IDENTIFIER || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node->kind == NODE_DEREFERENCE || node->kind == NODE_COMPLEX_PART ||
           node->kind == NODE_COMPOUND_LITERAL;
}

/* An element of an array lies in the same part as the array. */
static Spot pointee_spot(Tracer *t, const Node *pointer)
{
    pointer = node_strip(pointer);
    const TypeKind kind = pointer->type->kind;
    if (!is_lvalue(pointer) || (kind != TYPE_ARRAY && kind != TYPE_VECTOR))
        return (Spot){.objects = trace_value(t, pointer).set};
    const Spot spot = spot_of(t, pointer);
    if (!t->is_unsettled)
        note_finding(t, &t->values, pointer, spot_address(t, spot));
    return spot;
}

static Spot element_spot(Tracer *t, const Node *node)
{
    const bool is_swapped = type_is_integer(node->index.base->type); /* 2[a] */
    Spot spot = pointee_spot(t, is_swapped ? node->index.subscript : node->index.base);
    const Node *subscript = node_strip(is_swapped ? node->index.base : node->index.subscript);
    /* A macro that is 0 in this build need not be in the next. */
    spot.is_inside |= trace_value(t, subscript).type->kind != TYPE_VOID ||
                      t->file->unit->input->tokens.items[subscript->tokens.begin].constant;
    return spot;
}

static Spot member_spot(Tracer *t, const Node *node)
{
    const Node *base = node->member.base;
    const Spot whole = node->op == TOKEN_ARROW ? pointee_spot(t, base) : spot_of(t, base);
    return node->field ? field_spot(t, whole, node->field)
                       : (Spot){whole.objects, .is_inside = true, .is_in_union = true};
}

static Spot name_spot(Tracer *t, const Symbol *symbol)
{
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return (Spot){.objects = function_address(t, symbol)};
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return (Spot){.objects = anything(t)};
    /* Most variables are numbers that nothing points to. */
    if (type_is_real(symbol->type) && symbol->storage <= STORAGE_PARAMETER &&
        !is_exposed(t->file, symbol))
        return (Spot){0};
    return (Spot){.objects = variable_address(t, t->instance, symbol)};
}

static Spot literal_spot(Tracer *t, const Node *node)
{
    const Object literal = {.origin = unit_span(t->file->unit, node).begin,
                            .frame = t->instance ? t->instance->function : NULL};
    const Spot spot = {.objects = object_new(&t->graph, literal)->address};
    initialize_spot(t, spot, node->type, node->compound_literal.initializer);
    return spot;
}

/* A value that is no lvalue lies in a temporary. */
static Spot temporary_spot(Tracer *t, const Node *node)
{
    const Value value = trace_value(t, node);
    if (value.type->kind == TYPE_RECORD || value.type->kind == TYPE_ARRAY)
        return (Spot){.objects = value.set};
    let_escape(t, value);
    return (Spot){.objects = anything(t)};
}

static Spot find_spot(Tracer *t, const Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return name_spot(t, node->symbol);
    case NODE_INDEX:
        return element_spot(t, node);
    case NODE_DEREFERENCE:
        return pointee_spot(t, node->dereference.operand);
    case NODE_MEMBER:
        return member_spot(t, node);
    case NODE_COMPLEX_PART: {
        Spot spot = spot_of(t, node->complex_part.operand);
        spot.is_inside = true;
        return spot;
    }
    case NODE_COMPOUND_LITERAL:
        return literal_spot(t, node);
    default:
        return temporary_spot(t, node);
    }
}

Spot spot_of(Tracer *t, const Node *lvalue)
{
    const Node *node = node_strip(lvalue);
    const Spot spot = find_spot(t, node);
    if (node->kind != NODE_IDENTIFIER && !t->is_unsettled)
        note_finding(t, &t->spots, node, spot_address(t, spot));
    return spot;
}

/* Memory is copied by bytes, and in practice also by words, whatever it holds. */
static Part part_for(const Tracer *t, Spot spot, const Type *type)
{
    const int64_t size = type_size(type);
    const bool is_carrier =
        type->kind == TYPE_INTEGER && (size == 1 || size >= (int64_t)sizeof(void *));
    Part part = spot.part;
    if (spot.is_in_union || !t->file->options.trusts_types || is_carrier ||
        (type->qualifiers & QUALIFIER_MAY_ALIAS) ||
        !(type_is_real(type) || type->kind == TYPE_POINTER))
        part.view = VIEW_BYTES;
    else if (type->kind == TYPE_POINTER)
        part.view = VIEW_POINTER;
    else
        part = (Part){.view = VIEW_NUMBER};
    return part;
}

static bool is_pointer_like(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_UNKNOWN;
}

Value read_spot(Tracer *t, Spot spot, const Type *type)
{
    if (type->kind == TYPE_RECORD)
        return (Value){spot.objects, type};
    if (type->kind == TYPE_VOID)
        return (Value){NULL, type};
    Set *contents = set_load(&t->graph, spot.objects, part_for(t, spot, type));
    if (is_pointer_like(type))
        return (Value){contents, type};
    set_include(&t->graph, contents, t->graph.escaped);
    return (Value){NULL, type};
}

static void copy_parts(Tracer *t, Spot to, Spot from, const Type *type, int *budget)
{
    type = innermost_element(type);
    --*budget;
    if (type->kind != TYPE_RECORD) {
        set_store(&t->graph, to.objects, part_for(t, to, type),
                  set_load(&t->graph, from.objects, part_for(t, from, type)));
    } else if (*budget < (int)type->record->fields.count || !type->record->fields.count) {
        set_store(&t->graph, to.objects, to.part, set_load(&t->graph, from.objects, from.part));
    } else {
        FOR_EACH(Field *const, field, type->record->fields)
            copy_parts(t, field_spot(t, to, *field), field_spot(t, from, *field), (*field)->type,
                       budget);
    }
}

void write_spot(Tracer *t, Spot spot, const Type *type, Value value)
{
    Set *set = converted_set(t, value, type);
    if (type->kind == TYPE_RECORD) {
        spot.part.inner = NULL;
        copy_parts(t, spot, (Spot){.objects = set}, type, &(int){MAX_COPIED_PARTS});
    } else if (spot.objects && value.type->kind != TYPE_VOID) {
        /* Any number may be the bits of a pointer that has escaped. */
        set_store(&t->graph, spot.objects, part_for(t, spot, type),
                  is_pointer_like(type) ? set : anything(t));
    }
}

/* Each value may land anywhere in the spot. */
static void scatter(Tracer *t, Spot spot, const Node *item)
{
    if (item->kind == NODE_DESIGNATED) {
        scatter(t, spot, item->designated.value);
    } else if (item->kind == NODE_INITIALIZER_LIST) {
        FOR_EACH_ITEM(inner, item->initializer_list.items)
            scatter(t, spot, inner);
    } else {
        const Value value = trace_value(t, item);
        spot.is_in_union = true;
        spot.part.inner = NULL;
        write_spot(t, spot, value.type->kind == TYPE_RECORD ? value.type : type_unknown(), value);
    }
}

/* Does the value fill a whole subobject of this type? If not, inner braces were left out. */
static bool fills(const Node *value, const Type *type)
{
    if (value->kind == NODE_INITIALIZER_LIST || !type_is_aggregate(type))
        return true;
    return type->kind == TYPE_RECORD
               ? type_same(type, value->type)
               : node_strip(value)->kind == NODE_STRING && type_is_integer(type->base);
}

/* The field that an item initializes, if that is plain to see; `next` counts the fields. */
static const Field *field_for(const Record *record, const Node *designator, size_t *next)
{
    if (designator) {
        const Field *named = designator->kind == NODE_FIELD_DESIGNATOR
                                 ? map_get(&record->fields_by_name, designator->name)
                                 : NULL;
        *next = named && named->owner == record ? named->index : record->fields.count;
    }
    const Field *field = *next < record->fields.count ? record->fields.items[(*next)++] : NULL;
    return field && field->name ? field : NULL;
}

static void initialize_aggregate(Tracer *t, Spot spot, const Type *type, const Node *list)
{
    size_t next = 0;
    bool is_lost = false;
    FOR_EACH_ITEM(item, list->initializer_list.items) {
        const Node *designator =
            item->kind == NODE_DESIGNATED ? item->designated.designators : NULL;
        const Node *value = designator ? item->designated.value : item;
        const Field *field =
            type->kind == TYPE_RECORD ? field_for(type->record, designator, &next) : NULL;
        const Type *inner = field ? field->type : type->base;
        is_lost = is_lost || !inner || (designator && designator->next) || !fills(value, inner);
        if (is_lost)
            scatter(t, spot, value);
        else
            initialize_spot(t, field ? field_spot(t, spot, field) : spot, inner, value);
    }
}

void initialize_spot(Tracer *t, Spot spot, const Type *type, const Node *initializer)
{
    if (initializer->kind == NODE_INITIALIZER_LIST && type_is_aggregate(type))
        initialize_aggregate(t, spot, type, initializer);
    else if (initializer->kind == NODE_INITIALIZER_LIST)
        scatter(t, spot, initializer);
    else if (type->kind != TYPE_ARRAY || node_strip(initializer)->kind != NODE_STRING)
        write_spot(t, spot, type->kind == TYPE_ARRAY ? type_unknown() : type,
                   trace_value(t, initializer));
}
