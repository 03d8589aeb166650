/* The sizes of types. The length of an array may be variable, or come from a macro that another
 * build sets, so it is asked of the compiler or worked out from the declaration. */
#include "analysis/rehearsal/sketcher.h"
#include "analysis/size.h"

static const Layout *make(Sketcher *sketcher, const Figure *size, const Layout *inner)
{
    return arena_copy(sketcher->arena, &(Layout){size, inner}, sizeof(Layout));
}

bool has_fixed_offsets(Sketcher *sketcher, const Record *record)
{
    const Analysis *file =
        record->definition ? file_of(sketcher->analysis->world, record->definition) : NULL;
    return file && !record->has_variable_size && has_fixed_layout(file->unit, record);
}

const Layout *layout_of_type(Sketcher *sketcher, const Type *type, bool trusts_lengths)
{
    const bool has_inner = type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER;
    const int64_t size = type->kind == TYPE_VOID ? 1 : type_size(type);
    const bool is_fixed = type->kind == TYPE_RECORD  ? has_fixed_offsets(sketcher, type->record)
                          : type->kind == TYPE_ARRAY ? trusts_lengths
                                                     : type->kind != TYPE_VECTOR;
    return make(sketcher,
                is_fixed && size != UNKNOWN_SIZE ? figure_number(sketcher, size, widest_integer())
                                                 : NULL,
                has_inner ? layout_of_type(sketcher, type->base, trusts_lengths) : NULL);
}

static bool has_lengths(const Type *type)
{
    while (type->kind == TYPE_POINTER)
        type = type->base;
    return type->kind == TYPE_ARRAY;
}

static const Layout *layout_of_specifiers(Sketcher *sketcher, const Node *specifiers,
                                          const Type *type)
{
    for (const Node *item = specifiers; item && has_lengths(type); item = item->next) {
        if (item->kind == NODE_TYPE_OPERATOR)
            refuse_sketch_of(sketcher, item, "is not understood");
        if (item->kind != NODE_TYPEDEF_NAME || !item->symbol)
            continue;
        const Layout *named = layout_of_variable(sketcher, item->symbol, NULL);
        return type->kind == TYPE_POINTER
                   ? make(sketcher, layout_of_type(sketcher, type, false)->size, named->inner)
                   : named;
    }
    return layout_of_type(sketcher, type, false);
}

/* The innermost declarator derives the outermost type, so this goes from `part` up to `top`. */
static const Layout *layout_of_declarator(Sketcher *sketcher, const Node *specifiers,
                                          const Node *top, const Node *part, const Type *type)
{
    if (!part)
        return layout_of_specifiers(sketcher, specifiers, type);
    const Node *next = part == top ? NULL : part->parent;
    if (part->kind == NODE_FUNCTION_DECLARATOR)
        return make(sketcher, NULL, NULL);
    if (part->kind != NODE_ARRAY_DECLARATOR && part->kind != NODE_POINTER_DECLARATOR)
        return layout_of_declarator(sketcher, specifiers, top, next, type);
    const Node *written =
        part->kind == NODE_ARRAY_DECLARATOR ? part->array_declarator.length : NULL;
    const Type *wide = widest_integer();
    const Figure *length = written ? sketch_as(sketcher, written, wide).figure : NULL;
    const Layout *inner = layout_of_declarator(sketcher, specifiers, top, next, type->base);
    if (type->kind == TYPE_POINTER)
        return make(sketcher, figure_number(sketcher, type_size(type), wide), inner);
    const Figure *size =
        is_track(length) ? NULL : figure_binary(sketcher, TOKEN_STAR, length, inner->size, wide);
    if (type_has_variable_size(type))
        size = hold_value(sketcher, part, (Sketch){.figure = size}, wide).figure;
    return make(sketcher, is_track(size) ? NULL : size, inner);
}

static const Layout *layout_as_declared(Sketcher *sketcher, const Node *specifiers,
                                        const Node *declarator, const Type *type)
{
    const Node *innermost = declarator;
    while (innermost && declarator_inner(innermost))
        innermost = declarator_inner(innermost);
    return layout_of_declarator(sketcher, specifiers, declarator, innermost, type);
}

const Layout *layout_of_type_name(Sketcher *sketcher, const Node *type_name)
{
    return layout_as_declared(sketcher, type_name->type_name.specifiers,
                              type_name->type_name.declarator, type_name->type);
}

static const Layout *read_declaration(Sketcher *sketcher, const Symbol *symbol)
{
    const Node *whole = symbol->declarations.count ? VEC_LAST(symbol->declarations) : NULL;
    if (whole && whole->kind == NODE_PARAMETER)
        return layout_as_declared(sketcher, whole->parameter.specifiers,
                                  whole->parameter.declarator, symbol->type);
    if (whole && whole->kind == NODE_DECLARATION)
        FOR_EACH_ITEM(item, whole->declaration.declarators)
            if (item->symbol == symbol)
                return layout_as_declared(sketcher, whole->declaration.specifiers,
                                          item->init_declarator.declarator, symbol->type);
    return layout_of_type(sketcher, symbol->type, false);
}

const Layout *declare_layout(Sketcher *sketcher, const Symbol *symbol)
{
    const Layout *layout = read_declaration(sketcher, symbol);
    map_set(sketcher->arena, &sketcher->layout_of, symbol, layout);
    return layout;
}

/* Under sizeof, a pointer to an array of variable length is really read, so only the first is. */
static const Layout *ask_compiler(Sketcher *sketcher, const char *text, const Type *type,
                                  bool follows_pointers)
{
    const Layout *plain = layout_of_type(sketcher, type, false);
    const bool is_array = type->kind == TYPE_ARRAY;
    const Figure *size = plain->size;
    if (!size && !type->lacks_length &&
        (is_array || (type->kind == TYPE_RECORD && type->record->is_complete)))
        size = figure_given(sketcher,
                            (Given){.text = format_string(sketcher->arena, "sizeof %s", text)},
                            widest_integer());
    return make(sketcher, size,
                is_array || (type->kind == TYPE_POINTER && follows_pointers)
                    ? ask_compiler(sketcher, format_string(sketcher->arena, "%s[0]", text),
                                   type->base, false)
                    : plain->inner);
}

static bool is_variably_modified(const Type *type)
{
    while (type->kind == TYPE_POINTER)
        type = type->base;
    return type->is_variable_length ||
           (type->kind == TYPE_ARRAY && is_variably_modified(type->base));
}

const Layout *layout_of_variable(Sketcher *sketcher, const Symbol *variable, const char *name)
{
    const Layout *declared = map_get(&sketcher->layout_of, variable);
    if (declared)
        return declared;
    if (name)
        return ask_compiler(sketcher, name, variable->type, true);
    /* Its lengths may have changed since it was declared. */
    return is_variably_modified(variable->type) ? layout_of_type(sketcher, variable->type, false)
                                                : read_declaration(sketcher, variable);
}
