#include "parser/resolve/declarations.h"

#include "ast/fold.h"
#include "parser/resolve/declarators.h"
#include "parser/resolve/initializers.h"

static bool has_linkage(const Resolver *r, const Symbol *symbol)
{
    return name_table_get(&r->linked, symbol->name) == symbol;
}

static void bind(Resolver *r, const Node *blame, Symbol *symbol)
{
    const Symbol *rival = scopes_find_since(&r->names, symbol->name, r->scope.names);
    if (rival == symbol)
        return;
    const bool may_repeat = rival && rival->kind == symbol->kind && rival->kind != SYMBOL_VARIABLE;
    if (rival && !may_repeat && !is_lenient(r))
        resolve_error(r, blame, "'%s' is already declared in this scope", symbol->name->text);
    scopes_bind(r->arena, &r->names, symbol->name, symbol);
}

static Symbol *declare_local(Resolver *r, const Node *blame, SymbolKind kind, const Name *name,
                             const Type *type)
{
    Symbol *symbol = new_symbol(r, kind, name, type);
    bind(r, blame, symbol);
    return symbol;
}

Symbol *bind_parameter(Resolver *r, const Node *parameter, const Name *name, const Type *type)
{
    Symbol *symbol = scopes_find_since(&r->names, name, r->scope.names);
    const bool was_announced = symbol && symbol->storage == STORAGE_PARAMETER &&
                               parameter->parent->function_declarator.forward;
    if (!was_announced)
        symbol = declare_local(r, parameter, SYMBOL_VARIABLE, name, type);
    symbol->storage = STORAGE_PARAMETER;
    VEC_PUSH(r->arena, symbol->declarations, parameter);
    return symbol;
}

Symbol *bind_enumerator(Resolver *r, const Node *enumerator, const Node *enumeration)
{
    Symbol *symbol =
        declare_local(r, enumerator, SYMBOL_ENUMERATOR, enumerator->name, type_unknown());
    VEC_PUSH(r->arena, symbol->declarations, enumeration);
    return symbol;
}

/* The more telling of two types for one object or function (C11 6.2.7p3, at the top level). */
static const Type *composite(const Type *earlier, const Type *later)
{
    const bool tells_less =
        later->kind == earlier->kind &&
        (later->lacks_length || (earlier->has_prototype && !later->has_prototype));
    return tells_less ? earlier : later;
}

static Symbol *declare_linked(Resolver *r, const Node *blame, SymbolKind kind,
                              const Declared *declared, bool is_static)
{
    Symbol *symbol = name_table_get(&r->linked, declared->name);
    if (symbol && symbol->kind == kind) {
        symbol->type = composite(symbol->type, declared->type);
    } else {
        symbol = new_symbol(r, kind, declared->name, declared->type);
        symbol->storage = STORAGE_EXTERNAL;
        symbol->function = NULL;
        name_table_set(r->arena, &r->linked, declared->name, symbol);
    }
    if (is_static)
        symbol->storage = STORAGE_STATIC;
    bind(r, blame, symbol);
    return symbol;
}

/* A nested function of GNU C, which `auto` declares ahead of its definition. */
static Symbol *declare_nested(Resolver *r, const Node *blame, const Declared *declared)
{
    Symbol *earlier = scopes_find_since(&r->names, declared->name, r->scope.names);
    if (earlier && earlier->kind == SYMBOL_FUNCTION && !has_linkage(r, earlier))
        return earlier;
    return declare_local(r, blame, SYMBOL_FUNCTION, declared->name, declared->type);
}

/* `node` is an INIT_DECLARATOR or a FUNCTION. */
static Symbol *symbol_for(Resolver *r, const Node *node, const Specifiers *specifiers,
                          const Declared *declared)
{
    const Keyword storage = specifiers->storage;
    const bool is_static = storage == KEYWORD_STATIC;
    const bool is_global = r->scope.is_file_scope;
    if (storage == KEYWORD_TYPEDEF) {
        const int64_t alignment = declared->traits.placement.alignment;
        const Type *type = declared->type;
        return declare_local(r, node, SYMBOL_TYPEDEF, declared->name,
                             alignment ? type_aligned(r->arena, type, alignment) : type);
    }
    if (declared->type->kind == TYPE_FUNCTION) {
        if (!is_global && (node->kind == NODE_FUNCTION || storage == KEYWORD_AUTO))
            return declare_nested(r, node, declared);
        return declare_linked(r, node, SYMBOL_FUNCTION, declared, is_static);
    }
    if (is_global || storage == KEYWORD_EXTERN)
        return declare_linked(r, node, SYMBOL_VARIABLE, declared,
                              is_static || specifiers->is_constexpr);
    if (node->parent->parent->kind == NODE_FUNCTION) {
        Symbol *symbol =
            declare_local(r, node, SYMBOL_VARIABLE, declared->name, parameter_type(r, declared));
        symbol->storage = STORAGE_PARAMETER;
        return symbol;
    }
    Symbol *symbol = declare_local(r, node, SYMBOL_VARIABLE, declared->name, declared->type);
    symbol->storage = is_static ? STORAGE_STATIC : STORAGE_AUTOMATIC;
    return symbol;
}

static Symbol *declare(Resolver *r, Node *node, const Specifiers *specifiers,
                       const Declared *declared)
{
    Symbol *symbol = symbol_for(r, node, specifiers, declared);
    const Traits *traits = &declared->traits;
    symbol->is_thread_local |= specifiers->is_thread_local;
    symbol->has_cleanup |= traits->has_cleanup;
    symbol->has_other_name |= traits->has_other_name;
    if (traits->placement.alignment > symbol->alignment ||
        traits->placement.alignment == UNKNOWN_SIZE)
        symbol->alignment = traits->placement.alignment;
    VEC_PUSH(r->arena, symbol->declarations, node->kind == NODE_FUNCTION ? node : node->parent);
    node->symbol = symbol;
    return symbol;
}

static const Type *inferred_type(Resolver *r, const Specifiers *specifiers, const Node *node)
{
    const Node *initializer = node->init_declarator.initializer;
    const Node *declarator = node->init_declarator.declarator;
    while (declarator->kind == NODE_PAREN_DECLARATOR ||
           declarator->kind == NODE_ATTRIBUTED_DECLARATOR)
        declarator = declarator_inner(declarator);
    if (!initializer || declarator->kind != NODE_NAME_DECLARATOR)
        return type_unknown();
    return type_qualified(r->arena, type_decayed(r->arena, initializer->type),
                          specifiers->type->qualifiers);
}

static void resolve_init_declarator(Resolver *r, const Specifiers *specifiers, Node *node)
{
    Node *initializer = node->init_declarator.initializer;
    Declared declared = resolve_declarator(r, specifiers, node->init_declarator.declarator,
                                           node->init_declarator.attributes);
    if (specifiers->is_inferred) {
        resolve_node(r, initializer);
        declared.type = inferred_type(r, specifiers, node);
    }
    Symbol *symbol = declare(r, node, specifiers, &declared);
    if (!initializer)
        return;
    if (!specifiers->is_inferred)
        resolve_node(r, initializer);
    symbol->initializer = initializer;
    symbol->type = initialized_type(r->arena, symbol->type, initializer);
    if (specifiers->is_constexpr && type_is_integer(symbol->type))
        symbol->has_value = fold_integer(initializer, &symbol->value);
}

void resolve_declaration(Resolver *r, Node *declaration)
{
    const Specifiers specifiers = resolve_specifiers(r, declaration->declaration.specifiers);
    FOR_EACH_ITEM(declarator, declaration->declaration.declarators)
        resolve_init_declarator(r, &specifiers, declarator);
}

/* An old-style parameter that no declaration mentions is an int. */
static void resolve_old_parameters(Resolver *r, const Node *function, const Node *declarator)
{
    FOR_EACH_ITEM(declaration, function->function.old_parameters)
        resolve_node(r, declaration);
    FOR_EACH_ITEM(name, declarator->function_declarator.parameters) {
        if (name->kind != NODE_NAME_DECLARATOR)
            continue;
        name->symbol = scopes_find_since(&r->names, name->name, r->scope.names);
        if (!name->symbol)
            name->symbol = bind_parameter(r, name, name->name, type_basic(BASIC_INT));
    }
}

void resolve_function(Resolver *r, Node *function)
{
    const Node *outer_function = r->function, *outer_declarator = r->defining_declarator;
    const Node *declarator = declarator_function(function->function.declarator);
    const Specifiers specifiers = resolve_specifiers(r, function->function.specifiers);

    r->function = function;
    r->defining_declarator = declarator;
    const Declared declared =
        resolve_declarator(r, &specifiers, function->function.declarator, NULL);
    r->defining_declarator = outer_declarator;
    r->function = outer_function;
    declare(r, function, &specifiers, &declared)->definition = function;

    const Scope outer = enter_scope(r);
    r->function = function;
    scopes_resume(r->arena, &r->names, r->parameter_names);
    scopes_resume(r->arena, &r->tags, r->parameter_tags);
    resolve_old_parameters(r, function, declarator);
    resolve_node(r, function->function.body);
    r->function = outer_function;
    leave_scope(r, outer);
}

void resolve_type_name(Resolver *r, Node *type_name)
{
    const Specifiers specifiers = resolve_specifiers(r, type_name->type_name.specifiers);
    const Declared declared =
        resolve_declarator(r, &specifiers, type_name->type_name.declarator, NULL);
    const int64_t alignment = declared.traits.placement.alignment;
    type_name->type = alignment ? type_aligned(r->arena, declared.type, alignment) : declared.type;
}
