#include "transform/simd/math.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "ast/fold.h"

#include <string.h>

enum { SECOND_LIBMVEC = 35 };

static const VectorFunction vector_functions[] = {
    {"exp", 1, FIRST_LIBMVEC},    {"log", 1, FIRST_LIBMVEC},    {"sin", 1, FIRST_LIBMVEC},
    {"cos", 1, FIRST_LIBMVEC},    {"pow", 2, FIRST_LIBMVEC},    {"tan", 1, SECOND_LIBMVEC},
    {"asin", 1, SECOND_LIBMVEC},  {"acos", 1, SECOND_LIBMVEC},  {"atan", 1, SECOND_LIBMVEC},
    {"atan2", 2, SECOND_LIBMVEC}, {"sinh", 1, SECOND_LIBMVEC},  {"cosh", 1, SECOND_LIBMVEC},
    {"tanh", 1, SECOND_LIBMVEC},  {"exp2", 1, SECOND_LIBMVEC},  {"expm1", 1, SECOND_LIBMVEC},
    {"log2", 1, SECOND_LIBMVEC},  {"log10", 1, SECOND_LIBMVEC}, {"log1p", 1, SECOND_LIBMVEC},
    {"cbrt", 1, SECOND_LIBMVEC},  {"hypot", 2, SECOND_LIBMVEC}, {"erf", 1, SECOND_LIBMVEC},
    {"erfc", 1, SECOND_LIBMVEC},
};

static const VectorFunction *find_vector_function(const Node *call)
{
    for (size_t i = 0; i < COUNT_OF(vector_functions); i++)
        if (calls_family(call, vector_functions[i].name))
            return &vector_functions[i];
    return NULL;
}

static bool is_constant(const Node *node)
{
    double value = 0;
    return fold_real(node, &value);
}

static bool is_whole_number(const Node *argument)
{
    const Node *node = node_strip(argument);
    return type_is_integer(node->type) || is_constant(node) ||
           (node->kind == NODE_CAST && is_whole_number(node->cast.operand));
}

static bool all_arguments(const Node *call, bool (*holds)(const Node *))
{
    FOR_EACH_ITEM(argument, call->call.arguments)
        if (!holds(argument))
            return false;
    return true;
}

/* Compilers turn pow(x, 2) into x * x. */
static bool is_square(const Node *call)
{
    double exponent = 0;
    return calls_family(call, "pow") && call->call.arguments && call->call.arguments->next &&
           fold_real(call->call.arguments->next, &exponent) && exponent == 2;
}

/* People count on pow(10, i) and log2(n) to be exact where they can be. */
static bool may_be_exact(const Node *call)
{
    return calls_family(call, "pow exp2 log2 log10 cbrt hypot") &&
           all_arguments(call, is_whole_number);
}

const VectorFunction *basic_vector_function(const Node *call)
{
    const VectorFunction *function = find_vector_function(call);
    return function && function->since == FIRST_LIBMVEC && !is_square(call) && !may_be_exact(call)
               ? function
               : NULL;
}

/* The call must spell out the function's name, for another to be put in its place. */
static bool locate_name(const Unit *unit, const Node *call, Span *bytes)
{
    const Name *name = callee_of(call)->name;
    return !is_ever_macro(unit->input, name) &&
           unit_editable(unit, node_strip(call->call.callee)->tokens, bytes) &&
           span_length(*bytes) == strlen(name->text) &&
           starts_with(source_bytes(unit->input->source, bytes->begin), name->text);
}

bool admit_math_call(const Analysis *analysis, const Node *call, bool is_in_callee, Lanes *lanes)
{
    if (all_arguments(call, is_constant) || is_square(call))
        return true;
    /* Not so for the macros of <tgmath.h>, or for __builtin_exp(). */
    const bool is_called_by_name = name_is(callee_of(call)->name, library_name(call));
    if (!analysis->options.may_reorder_floats || analysis->hazards.errno_mention ||
        !is_called_by_name)
        return false;
    const bool is_float = type_same(call->type, type_basic(BASIC_FLOAT));
    if (calls_family(call, "sqrt")) {
        lanes->calls_sqrt |= !is_float;
        lanes->calls_sqrtf |= is_float;
        return true;
    }
    MathCall math = {find_vector_function(call), is_float, .is_in_callee = is_in_callee};
    /* Under another name, a sine and cosine would no longer be one call for a callee's other users.
     */
    if (!math.function || may_be_exact(call) || (is_in_callee && calls_family(call, "sin cos")) ||
        !locate_name(analysis->unit, call, &math.name))
        return false;
    VEC_PUSH(analysis->arena, lanes->math_calls, math);
    return true;
}
