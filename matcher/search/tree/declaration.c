/* declaration.c - Declarations, parameters and type names.
 * The code may have specifiers that the pattern leaves out, such as `static`. A metavariable for
 * the type takes whatever the pattern's declarator leaves over: against `char **p`, the `$T` of
 * `$T *$P` is `char *`. */
#include "matcher/search/tree/machine.h"

typedef struct {
    const Node *specifiers, *declarator;
} Declared;

/* In all the kinds of declaration, the specifiers come first and the declarators second. */
static Declared declared_by(const Node *node)
{
    if (is_declarator_part(node))
        return (Declared){node->parent->kids[0], node->kids[0]};
    if (node->kind == NODE_NAME_DECLARATOR)
        return (Declared){NULL, node};
    return (Declared){node->kids[0], node->kids[1]};
}

/* Specifiers */

static bool has_attribute(const Node *specifiers, const Name *name)
{
    for (const Node *item = specifiers; item; item = item->next)
        if (item->kind == NODE_ATTRIBUTES)
            FOR_EACH_ITEM(attribute, item->attributes.items)
                if (attribute->name == name)
                    return true;
    return false;
}

static bool has_specifier(const Node *specifiers, const Node *wanted)
{
    if (wanted->kind == NODE_ATTRIBUTES) {
        FOR_EACH_ITEM(attribute, wanted->attributes.items)
            if (!has_attribute(specifiers, attribute->name))
                return false;
        return true;
    }
    for (const Node *item = specifiers; item; item = item->next)
        if (item->kind == wanted->kind && item->keyword == wanted->keyword &&
            (item->keyword != KEYWORD_NONE || item->name == wanted->name))
            return true;
    return false;
}

/* Of those that do not give the type. */
static bool has_specifiers(const Node *specifiers, const Node *wanted)
{
    for (; wanted; wanted = wanted->next)
        if (type_specifier(wanted) != wanted && !has_specifier(specifiers, wanted))
            return false;
    return true;
}

static bool is_typedef(const Node *specifiers)
{
    return has_specifier(specifiers, &(Node){NODE_KEYWORD, .keyword = KEYWORD_TYPEDEF});
}

/* Declarators */

static const Node *parameters_of(const Node *function)
{
    const Node *first = function->function_declarator.parameters;
    const bool is_void = first && !first->next && first->kind == NODE_PARAMETER &&
                         !first->parameter.declarator && first->parameter.specifiers &&
                         first->parameter.specifiers->keyword == KEYWORD_VOID;
    return is_void ? NULL : first;
}

static bool match_declared_name(Machine *machine, const Node *pattern, const Node *code)
{
    return is_metavariable(pattern->name) ? bind_node(machine, pattern->name, code)
                                          : pattern->name == code->name;
}

/* The two have equally many derivations. A pattern may leave out the name. */
static bool step_declarator(Machine *machine, Goal *goal)
{
    const Node *pattern = bare_declarator(goal->pattern), *code = bare_declarator(goal->code);
    if (!pattern || !code || pattern->kind != code->kind)
        return !pattern;
    if (pattern->kind == NODE_NAME_DECLARATOR)
        return match_declared_name(machine, pattern, code);
    if (pattern->kind == NODE_ARRAY_DECLARATOR)
        require_list(machine, pattern->array_declarator.length, code->array_declarator.length,
                     code);
    if (pattern->kind == NODE_FUNCTION_DECLARATOR)
        require_list(machine, parameters_of(pattern), parameters_of(code), code);
    require(machine,
            (Goal){step_declarator, declarator_inner(pattern), .code = declarator_inner(code)});
    return pattern->kind != NODE_POINTER_DECLARATOR ||
           has_specifiers(code->pointer_declarator.qualifiers,
                          pattern->pointer_declarator.qualifiers);
}

static bool match_declared(Machine *machine, Declared pattern, Declared code)
{
    const size_t wanted = derivation_count(pattern.declarator);
    const size_t found = derivation_count(code.declarator);
    const Node *type = type_specifier(pattern.specifiers);
    const bool is_variable = type && type->kind == NODE_TYPEDEF_NAME && is_metavariable(type->name);
    if (found < wanted || (found > wanted && type && !is_variable) ||
        !has_specifiers(code.specifiers, pattern.specifiers))
        return false;
    const Node *rest = bare_declarator(code.declarator);
    for (size_t i = wanted; i < found; i++)
        rest = bare_declarator(declarator_inner(rest));
    require(machine, (Goal){step_declarator, pattern.declarator, .code = rest});

    if (!type)
        return true;
    if (is_variable)
        return bind_written_type(machine, type, code.specifiers, code.declarator, found - wanted);
    if (type->kind == NODE_KEYWORD || type->kind == NODE_TYPEDEF_NAME)
        return specified_type(machine, pattern.specifiers) ==
               specified_type(machine, code.specifiers);
    return type_specifier(code.specifiers) &&
           match_node(machine, type, type_specifier(code.specifiers));
}

/* Whole declarations */

static const Node *initializer_of(const Node *part)
{
    return part->kind == NODE_INIT_DECLARATOR ? part->init_declarator.initializer : NULL;
}

/* A variable's pattern fits no function or typedef, and has an initializer just if the code has. */
static bool match_declarator_part(Machine *machine, const Node *pattern, const Node *code)
{
    if (!is_declarator_part(code))
        return false;
    const Declared wanted = declared_by(pattern), found = declared_by(code);
    if (is_typedef(wanted.specifiers) != is_typedef(found.specifiers) ||
        !declarator_function(wanted.declarator) != !declarator_function(found.declarator) ||
        !initializer_of(pattern) != !initializer_of(code))
        return false;
    require_list(machine, initializer_of(pattern), initializer_of(code), code);
    if (pattern->kind == NODE_FIELD && pattern->field_declarator.width)
        require_list(machine, pattern->field_declarator.width,
                     code->kind == NODE_FIELD ? code->field_declarator.width : NULL, code);
    return match_declared(machine, wanted, found);
}

/* With declarators, it begins a `for`. Without, it is as in `struct $S {...};`, and the code may
 * go on to declare something. */
static bool match_whole_declaration(Machine *machine, const Node *pattern, const Node *code)
{
    if (is_declarator_part(code) && code == first_part(code->parent))
        code = code->parent;
    if (code->kind != NODE_DECLARATION && code->kind != NODE_FIELDS)
        return false;
    const Declared wanted = declared_by(pattern), found = declared_by(code);
    if (wanted.declarator) {
        require_some(machine, wanted.declarator, found.declarator);
        return true;
    }
    const Node *type = type_specifier(wanted.specifiers);
    if (found.declarator && !(type && node_defines_type(type)))
        return false;
    return match_declared(machine, wanted, (Declared){found.specifiers, NULL});
}

/* The name that is all there is to a parameter or type name, as in `f($P)`; or NULL. */
static const Name *sole_name(const Node *node)
{
    if (node->kind == NODE_NAME_DECLARATOR)
        return node->name;
    const Declared declared = declared_by(node);
    const Node *only = declared.specifiers;
    const bool is_name = only && !only->next && only->kind == NODE_TYPEDEF_NAME;
    return is_name && !declared.declarator ? only->name : NULL;
}

/* Against code that is an expression. */
static bool match_sole_name(Machine *machine, const Node *pattern, const Node *code)
{
    if (is_metavariable(sole_name(pattern)))
        return bind_node(machine, sole_name(pattern), code);
    return code->kind == NODE_IDENTIFIER && code->name == sole_name(pattern);
}

static bool match_parameter(Machine *machine, const Node *pattern, const Node *code)
{
    if (code->kind != NODE_PARAMETER && code->kind != NODE_NAME_DECLARATOR)
        return code->kind != NODE_VARIADIC && match_sole_name(machine, pattern, code);
    const Node *name = declarator_name(declared_by(code).declarator);
    if (is_metavariable(sole_name(pattern)))
        return bind_node(machine, sole_name(pattern), name ? name : code);
    if (sole_name(pattern) && sole_name(pattern) == sole_name(code))
        return true;
    return match_declared(machine, declared_by(pattern), declared_by(code));
}

/* In `sizeof(foo)` the parser cannot always tell a type from a variable. */
static bool match_type_name(Machine *machine, const Node *pattern, const Node *code)
{
    if (code->kind == NODE_TYPE_NAME)
        return match_declared(machine, declared_by(pattern), declared_by(code));
    return match_sole_name(machine, pattern, without_parentheses(code));
}

/* Types, wherever they are written */

bool writes_type(const Node *code)
{
    const NodeKind kind = code->kind;
    return (kind == NODE_DECLARATION || kind == NODE_FIELDS || kind == NODE_FUNCTION ||
            kind == NODE_PARAMETER || kind == NODE_TYPE_NAME) &&
           type_specifier(code->kids[0]);
}

/* `struct s` is also written in `struct s *p`. */
static Declared written_type(const Node *pattern, const Node *code)
{
    const Declared whole = declared_by(first_part(code));
    return (Declared){whole.specifiers, pattern->type_name.declarator ? whole.declarator : NULL};
}

bool step_written_type(Machine *machine, Goal *goal)
{
    return match_declared(machine, declared_by(goal->pattern),
                          written_type(goal->pattern, goal->code));
}

TokenRange written_type_tokens(const Node *pattern, const Node *code)
{
    const Declared found = written_type(pattern, code);
    TokenRange tokens = {0};
    for (const Node *item = found.specifiers; item; item = item->next)
        if (type_specifier(item) == item || has_specifier(pattern->type_name.specifiers, item))
            tokens = (TokenRange){tokens.end ? tokens.begin : item->tokens.begin, item->tokens.end};
    if (found.declarator) {
        const Node *name = declarator_name(found.declarator);
        const TokenIndex end = found.declarator->tokens.end;
        tokens.end = name && name->tokens.end == end ? name->tokens.begin : end;
    }
    return tokens;
}

bool match_declaration(Machine *machine, const Node *pattern, const Node *code)
{
    switch (pattern->kind) {
    case NODE_FUNCTION:
        return match_declared(machine, declared_by(pattern), declared_by(code));
    case NODE_DECLARATION:
    case NODE_FIELDS:
        return match_whole_declaration(machine, pattern, code);
    case NODE_PARAMETER:
    case NODE_NAME_DECLARATOR:
        return match_parameter(machine, pattern, code);
    case NODE_TYPE_NAME:
        return match_type_name(machine, pattern, code);
    default:
        return match_declarator_part(machine, pattern, code);
    }
}
