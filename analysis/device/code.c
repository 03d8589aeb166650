#include "analysis/device/code.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/linked/marks.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

/* Those that the offload compilers of both gcc and clang have. */
static const char exact_families[] = "abs labs llabs ceil copysign fabs floor fma fmax fmin fmod "
                                     "rint round sqrt trunc expect isnan isinf_sign isfinite inf "
                                     "huge_val nan memcpy memset popcount popcountll";
static const char rounded_families[] =
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc "
    "exp exp2 expm1 hypot log log10 log1p log2 pow sin sinh tan "
    "tanh";

typedef struct {
    const Analysis *analysis;
    const Loop *loop;
    DeviceCode *code;
    Map met; /* functions */
    const char *refusal;
} Walker;

static void walk(Walker *walker, const Function *function, const Node *node);

bool holds_pointer(const Type *type)
{
    type = innermost_element(type);
    if (type->kind == TYPE_RECORD)
        FOR_EACH(Field *const, field, type->record->fields)
            if (holds_pointer((*field)->type))
                return true;
    return (type->kind == TYPE_POINTER && !is_node_pointer(type)) || type->kind == TYPE_UNKNOWN;
}

bool is_fixed_global(const Symbol *variable)
{
    const Type *type = variable->type;
    while (type->kind == TYPE_ARRAY && !(type->qualifiers & QUALIFIER_CONST))
        type = type->base;
    return type->qualifiers & QUALIFIER_CONST && variable->initializer && !holds_pointer(type) &&
           !holds_node_pointer(type);
}

static void refuse(Walker *walker, const Function *function, const Node *node, const char *fault)
{
    if (!walker->refusal)
        walker->refusal =
            format_string(walker->analysis->arena, "'%s' %s",
                          print_excerpt(unit_of(walker->analysis, function), node), fault);
}

/* In an initializer, that declares the other for the device too, unknown to the regions. */
static bool holds_address(const Node *node)
{
    if (!node || node->kind == NODE_SIZEOF)
        return false;
    FOR_EACH_CHILD(child, node)
        if (holds_address(child))
            return true;
    return node->kind == NODE_ADDRESS ||
           (node->kind == NODE_IDENTIFIER && node->type && !type_is_real(node->type));
}

/* One `declare target` must cover all who define or use it. */
static bool can_be_declared(const Analysis *analysis, const Function *function,
                            const Symbol *global)
{
    const Linkage *linkage = linkage_of(analysis->world, global);
    if (global->function)
        return is_fixed_global(global) && function->file->is_translated;
    return function->file == analysis && global->declarations.count == 1 &&
           !holds_address(global->initializer) &&
           unit_editable(analysis->unit, global->declarations.items[0]->tokens, &(Span){0}) &&
           (!linkage || (linkage->is_defined && linkage->symbols.count == 1 &&
                         (analysis->world->is_closed || is_fixed_global(global))));
}

static void meet_variable(Walker *walker, const Function *function, const Node *name)
{
    const Symbol *variable = name->symbol;
    const bool is_static =
        variable->storage == STORAGE_STATIC || variable->storage == STORAGE_EXTERNAL;
    Symbols *list = function ? &walker->code->globals : &walker->code->variables;
    if (function ? !is_static : is_declared_in(variable, walker->loop->node->tokens))
        return;
    if (variable->is_thread_local || variable->has_other_name ||
        is_ever_macro(unit_of(walker->analysis, function)->input, variable->name))
        refuse(walker, function, name, "cannot be named in a directive");
    else if (function && !can_be_declared(walker->analysis, function, variable))
        refuse(walker, function, name,
               "is used by a callee, and cannot be declared for the device");
    else if (!(function && variable->function) && !symbols_have(list, variable))
        VEC_PUSH(walker->analysis->arena, *list, variable);
}

static void meet_call(Walker *walker, const Function *caller, const Node *call)
{
    const Analysis *analysis = walker->analysis;
    const Function *callee = callee_of(call) ? function_of(analysis->world, callee_of(call)) : NULL;
    if (!callee) {
        if (!calls_family(call, exact_families) && !calls_family(call, rounded_families))
            refuse(walker, caller, call->call.callee, "is not to be had on a device");
        else if (!analysis->options.may_reorder_floats && !calls_family(call, exact_families))
            refuse(walker, caller, call->call.callee, "gives other last bits on a device");
    } else if (!callee->file->is_translated || callee->symbol->type->is_variadic) {
        refuse(walker, caller, call->call.callee, "cannot be declared for the device");
    } else if (!map_get(&walker->met, callee)) {
        map_set(analysis->arena, &walker->met, callee, callee);
        VEC_PUSH(analysis->arena, walker->code->functions, callee);
        walk(walker, callee, callee->node);
    }
    FOR_EACH_ITEM(argument, call->call.arguments)
        walk(walker, caller, argument);
}

static bool is_device_type(const Type *type)
{
    return !(type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)) &&
           (type->kind == TYPE_VOID || type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY ||
            type->kind == TYPE_RECORD ||
            (type_is_real(type) && type_size(type) <= (int64_t)sizeof(double)));
}

/* In a header, clang wants a clause even for a variable that is not evaluated. */
static bool is_unseen_sizeof(const Function *function, const Node *node)
{
    if (node->kind != NODE_SIZEOF || type_has_variable_size(node->size_of.operand->type))
        return false;
    while (!function && node->parent->kind != NODE_FOR && node->parent->kind != NODE_BLOCK)
        node = node->parent;
    return function || node->parent->kind == NODE_BLOCK || node == node->parent->for_loop.body;
}

static bool is_path(const Node *node)
{
    while (node->kind == NODE_MEMBER || node->kind == NODE_INDEX)
        node = node_strip(node->kids[0]);
    return node->kind == NODE_IDENTIFIER;
}

static void walk(Walker *walker, const Function *function, const Node *node)
{
    const Symbol *symbol = node->symbol;
    /* DBL_MAX is a long double that is cast. */
    const bool is_cast_number = node->kind == NODE_CAST && is_device_type(node->type) &&
                                node_strip(node->cast.operand)->kind == NODE_NUMBER;
    if (walker->refusal || is_cast_number || is_unseen_sizeof(function, node))
        return;
    if ((node_is_expression(node) && node->type && !is_device_type(node->type)) ||
        node->kind == NODE_ASM || node->kind == NODE_PRAGMA)
        refuse(walker, function, node, "has no like on a device");
    if (node->kind == NODE_MEMBER && node->type && node->type->lacks_length)
        refuse(walker, function, node,
               "is a flexible array, which clang does not take on a device");
    if (node->kind == NODE_INIT_DECLARATOR && symbol && symbol->storage == STORAGE_AUTOMATIC &&
        symbol->kind == SYMBOL_VARIABLE &&
        (type_size(symbol->type) == UNKNOWN_SIZE || type_size(symbol->type) > MAX_DEVICE_STACK))
        refuse(walker, function, node, "may not fit on the stack of a device's thread");
    if (node->kind == NODE_IDENTIFIER && symbol && symbol->kind == SYMBOL_VARIABLE)
        meet_variable(walker, function, node);
    walker->code->has_computed_member |= !function && node->kind == NODE_MEMBER && !is_path(node);
    if (node->kind == NODE_CALL)
        meet_call(walker, function, node);
    else
        FOR_EACH_CHILD(child, node)
            walk(walker, function, child);
}

const char *find_device_code(const Analysis *analysis, const Loop *loop, DeviceCode *code)
{
    Walker walker = {analysis, loop, .code = code};
    walk(&walker, NULL, loop->node);
    return walker.refusal;
}
