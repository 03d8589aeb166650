#include "parser/resolve/declarators.h"

#include "ast/fold.h"
#include "parser/resolve/declarations.h"
#include "support/limits.h"

static void add_traits_among(Resolver *r, Traits *traits, Node *list)
{
    FOR_EACH_ITEM(item, list)
        if (item->kind == NODE_ATTRIBUTES || item->kind == NODE_ASM_LABEL)
            add_traits(r, traits, item);
}

static void add_declarator_traits(Resolver *r, Traits *traits, Node *declarator)
{
    for (; declarator; declarator = declarator_inner(declarator)) {
        if (declarator->kind == NODE_ATTRIBUTED_DECLARATOR) {
            add_traits(r, traits, declarator->attributed_declarator.before);
            add_traits(r, traits, declarator->attributed_declarator.after);
        } else if (declarator->kind == NODE_POINTER_DECLARATOR) {
            add_traits_among(r, traits, declarator->pointer_declarator.qualifiers);
        }
    }
}

static unsigned qualifiers_among(const Node *list)
{
    unsigned qualifiers = 0;
    for (; list; list = list->next)
        qualifiers |= qualifier_of(list->keyword);
    return qualifiers;
}

static const Type *derive_array(Resolver *r, const Node *declarator, const Type *element)
{
    Node *length = declarator->array_declarator.length;
    resolve_node(r, length);
    int64_t value = UNKNOWN_SIZE;
    const bool is_constant = length && fold_integer(length, &value);
    Type *array = type_array(r->arena, element, value);
    array->lacks_length = !length && declarator->op != TOKEN_STAR;
    array->is_variable_length = !is_constant && !array->lacks_length && !r->scope.is_file_scope;
    return array;
}

const Type *parameter_type(Resolver *r, const Declared *declared)
{
    const Type *type = declared->type;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION)
        return type;
    return type_qualified(r->arena, type_decayed(r->arena, type), declared->bound_qualifiers);
}

static void resolve_parameter(Resolver *r, Node *parameter)
{
    const Specifiers specifiers = resolve_specifiers(r, parameter->parameter.specifiers);
    const Declared declared =
        resolve_declarator(r, &specifiers, parameter->parameter.declarator, NULL);
    parameter->type = parameter_type(r, &declared);
    if (declared.name)
        parameter->symbol = bind_parameter(r, parameter, declared.name, parameter->type);
}

static void add_parameter(Resolver *r, Type *function, const Type *type)
{
    if (type->kind != TYPE_VOID)
        VEC_PUSH(r->arena, function->parameters, type);
    if (type->height >= function->height)
        function->height = type->height + 1;
}

static const Type *derive_function(Resolver *r, const Node *declarator, const Type *result)
{
    Type *function = type_function(r->arena, type_unqualified(result));
    const bool is_definition = declarator == r->defining_declarator;
    const Scope outer = enter_scope(r);
    function->has_prototype = r->unit->input->dialect.standard >= STANDARD_C23;
    FOR_EACH_CHILD(child, declarator) {
        if (child->kind == NODE_PARAMETER)
            resolve_parameter(r, child);
        else if (child != declarator->function_declarator.inner) /* the argument of a macro */
            resolve_node(r, child);
    }
    FOR_EACH_ITEM(parameter, declarator->function_declarator.parameters) {
        function->has_prototype = parameter->kind != NODE_NAME_DECLARATOR;
        function->is_variadic = parameter->kind == NODE_VARIADIC;
        if (parameter->kind == NODE_PARAMETER)
            add_parameter(r, function, parameter->type);
    }
    if (is_definition) {
        r->parameter_names = scopes_suspend(r->arena, &r->names, r->scope.names);
        r->parameter_tags = scopes_suspend(r->arena, &r->tags, r->scope.tags);
    }
    leave_scope(r, outer);
    return function;
}

static void derive(Resolver *r, Declared *declared, const Node *declarator)
{
    switch (declarator->kind) {
    case NODE_NAME_DECLARATOR:
        declared->name = declarator->name;
        break;
    case NODE_POINTER_DECLARATOR:
        declared->type =
            type_qualified(r->arena, type_pointer(r->arena, declared->type),
                           qualifiers_among(declarator->pointer_declarator.qualifiers));
        break;
    case NODE_ARRAY_DECLARATOR:
        declared->type = derive_array(r, declarator, declared->type);
        declared->bound_qualifiers = qualifiers_among(declarator->array_declarator.qualifiers);
        break;
    case NODE_FUNCTION_DECLARATOR:
        declared->type = derive_function(r, declarator, declared->type);
        break;
    default:
        break;
    }
}

Declared resolve_declarator(Resolver *r, const Specifiers *specifiers, Node *declarator,
                            Node *attributes)
{
    Declared declared = {.traits = specifiers->traits};
    add_declarator_traits(r, &declared.traits, declarator);
    add_traits_among(r, &declared.traits, attributes);
    declared.type = apply_traits(r, &declared.traits, specifiers->type);
    for (; declarator; declarator = declarator_inner(declarator)) {
        derive(r, &declared, declarator);
        if (declared.type->height > MAX_TREE_HEIGHT) {
            resolve_error(r, declarator, "the type is nested too deeply (the limit is %d levels)",
                          MAX_TREE_HEIGHT);
            declared.type = type_unknown();
        }
    }
    return declared;
}
