#include "parser/resolve/builtins.h"

#include <string.h>

#define BUILTIN_PREFIX "__builtin_"

/* On x86-64 it is an array, and so a parameter of this type is a pointer. */
static const Type *argument_list_type(Resolver *r)
{
    Record *record = ARENA_NEW(r->arena, Record);
    *record = (Record){.tag = intern_string(&r->unit->context->names, "__va_list_tag"),
                       .is_complete = true,
                       .size = sizeof(va_list),
                       .alignment = _Alignof(va_list)};
    const Type *type = type_record(r->arena, record);
#ifdef __x86_64__
    type = type_array(r->arena, type, 1);
#endif
    return type;
}

static Symbol *predefine(Resolver *r, SymbolKind kind, const char *spelling, const Type *type)
{
    Symbol *symbol = new_symbol(r, kind, intern_string(&r->unit->context->names, spelling), type);
    symbol->storage = STORAGE_STATIC;
    scopes_bind(r->arena, &r->names, symbol->name, symbol);
    return symbol;
}

static void predefine_constant(Resolver *r, const char *spelling, const Type *type, int64_t value)
{
    Symbol *symbol = predefine(r, SYMBOL_ENUMERATOR, spelling, type);
    symbol->has_value = true;
    symbol->value = value;
}

void declare_predefined(Resolver *r)
{
#define PREDEFINED_TYPE(spelling, type) predefine(r, SYMBOL_TYPEDEF, spelling, type);
#include "parser/predefined.def"
#undef PREDEFINED_TYPE
    predefine_constant(r, "false", type_basic(BASIC_BOOL), 0);
    predefine_constant(r, "true", type_basic(BASIC_BOOL), 1);
    predefine_constant(r, "nullptr", type_pointer(r->arena, type_basic(BASIC_VOID)), 0);

    const Type *letter = type_qualified(r->arena, type_basic(BASIC_CHAR), QUALIFIER_CONST);
    const Type *text = type_array(r->arena, letter, UNKNOWN_SIZE);
    predefine(r, SYMBOL_VARIABLE, "__func__", text);
    predefine(r, SYMBOL_VARIABLE, "__FUNCTION__", text);
    predefine(r, SYMBOL_VARIABLE, "__PRETTY_FUNCTION__", text);
}

bool is_builtin_name(const Name *name)
{
    return starts_with(name->text, BUILTIN_PREFIX) || starts_with(name->text, "__atomic_") ||
           starts_with(name->text, "__sync_");
}

/* Each also comes with the suffixes f and l. */
static const char real_functions[] =
    "huge_val inf nan nans fabs sqrt cbrt copysign fmin fmax fdim fma fmod floor ceil trunc round "
    "rint nearbyint exp exp2 expm1 log log2 log10 log1p pow powi hypot sin cos tan asin acos atan "
    "atan2 sinh cosh tanh erf erfc creal cimag cabs";

/* Each also comes with the suffixes l and ll. */
static const char bit_counts[] = "popcount parity clz ctz clrsb ffs";

static const struct {
    BasicType result;
    const char *names;
} fixed_results[] = {
    {BASIC_INT,
     "constant_p classify_type fpclassify isnan isinf isinf_sign isfinite isnormal signbit "
     "signbitf signbitl isgreater isgreaterequal isless islessequal islessgreater "
     "isunordered abs memcmp strcmp strncmp printf sprintf snprintf puts putchar"},
    {BASIC_LONG, "expect expect_with_probability labs"},
    {BASIC_LONG_LONG, "llabs"},
    {BASIC_UNSIGNED_SHORT, "bswap16"},
    {BASIC_UNSIGNED, "bswap32"},
    {BASIC_BOOL, "add_overflow sub_overflow mul_overflow"},
    {BASIC_VOID, "abort exit trap unreachable prefetch free va_start va_end va_copy"},
};

static bool is_suffixed(Resolver *r, const char *name, const char *stems, const char *suffix)
{
    return ends_with(name, suffix) &&
           is_one_of(arena_string(r->arena, name, strlen(name) - strlen(suffix)), stems);
}

static const Type *known_result(Resolver *r, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(fixed_results); i++)
        if (is_one_of(name, fixed_results[i].names))
            return type_basic(fixed_results[i].result);
    if (is_one_of(name, real_functions))
        return type_basic(BASIC_DOUBLE);
    if (is_suffixed(r, name, real_functions, "f"))
        return type_basic(BASIC_FLOAT);
    if (is_suffixed(r, name, real_functions, "l"))
        return type_basic(BASIC_LONG_DOUBLE);
    if (is_one_of(name, bit_counts) || is_suffixed(r, name, bit_counts, "l") ||
        is_suffixed(r, name, bit_counts, "ll"))
        return type_basic(BASIC_INT);
    if (is_one_of(name, "bswap64"))
        return type_integer_of_size(8, true);
    if (is_one_of(name, "strlen object_size dynamic_object_size"))
        return type_pointer_sized(true);
    if (is_one_of(name, "alloca malloc calloc realloc memcpy memmove memset assume_aligned"))
        return type_pointer(r->arena, type_basic(BASIC_VOID));
    return type_unknown();
}

static const Type *implicit_type(Resolver *r, const Name *name)
{
    const bool has_prefix = starts_with(name->text, BUILTIN_PREFIX);
    const char *plain = name->text + (has_prefix ? strlen(BUILTIN_PREFIX) : 0);
    /* Without the prefix, a missing header may have declared it in any way. */
    const Type *result = has_prefix || !is_lenient(r) ? known_result(r, plain) : type_unknown();
    const Symbol *twin = name_table_get(&r->linked, intern_string(&r->unit->context->names, plain));
    const bool has_twin =
        twin && twin->kind == SYMBOL_FUNCTION && twin->storage == STORAGE_EXTERNAL;
    if (has_twin && (result->kind == TYPE_UNKNOWN || is_one_of(plain, real_functions)))
        return twin->type;
    return type_function(r->arena, result);
}

Symbol *implicit_function(Resolver *r, const Name *name)
{
    Symbol *symbol = name_table_get(&r->linked, name);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return symbol;
    symbol = new_symbol(r, SYMBOL_FUNCTION, name, implicit_type(r, name));
    symbol->storage = STORAGE_EXTERNAL;
    symbol->is_implicit = true;
    symbol->function = NULL;
    name_table_set(r->arena, &r->linked, name, symbol);
    return symbol;
}

/* __builtin_tgmath(sinf, sin, sinl, csinf, ..., x) calls the function that suits x. The generic
 * parameters are those whose type differs among the functions (C11 7.25p3). */

static const Type *parameter_of(const Node *function, size_t index)
{
    const Type *type = function->type;
    return index < type->parameters.count ? type->parameters.items[index] : type_unknown();
}

static bool is_generic_parameter(const Node *functions, size_t index)
{
    for (const Node *other = functions; other && other->type->kind == TYPE_FUNCTION;
         other = other->next)
        if (!type_same(parameter_of(functions, index), parameter_of(other, index)))
            return true;
    return false;
}

static Node *function_taking(Node *functions, size_t index, const Type *type)
{
    for (; functions && functions->type->kind == TYPE_FUNCTION; functions = functions->next)
        if (type_same(parameter_of(functions, index), type))
            return functions;
    return NULL;
}

static const Type *tgmath_type(Node *functions)
{
    const Node *argument = functions;
    while (argument && argument->type->kind == TYPE_FUNCTION)
        argument = argument->next;
    const Type *wanted = NULL;
    size_t generic_index = 0;
    for (size_t index = 0; argument && index < functions->type->parameters.count;
         index++, argument = argument->next) {
        if (!is_generic_parameter(functions, index))
            continue;
        const Type *type =
            type_is_integer(argument->type) ? type_basic(BASIC_DOUBLE) : argument->type;
        wanted = type_common(wanted ? wanted : type, type);
        generic_index = index;
    }
    if (!wanted)
        return type_unknown();
    Node *chosen = function_taking(functions, generic_index, wanted);
    if (!chosen)
        chosen = function_taking(functions, generic_index, type_complex(wanted));
    if (!chosen)
        return type_unknown();
    chosen->is_chosen = true;
    return chosen->type->base;
}

const Type *generic_call_type(Resolver *r, Node *call)
{
    const Node *callee = call->call.callee;
    Node *first = call->call.arguments;
    if (callee->kind != NODE_IDENTIFIER || !first || !is_builtin_name(callee->name))
        return NULL;
    if (name_is(callee->name, "__builtin_tgmath"))
        return tgmath_type(first);
    if (name_is(callee->name, "__builtin_complex"))
        return type_complex(first->type);
    if (name_is(callee->name, "__builtin_shuffle"))
        return type_decayed(r->arena, first->type);
    return NULL;
}
