#include "analysis/library.h"

#include "analysis/expression.h"
#include "support/text.h"

#include <string.h>

/* Left out on purpose: lgamma, which writes signgam, and frexp, modf and others that store through
 * a pointer. */
static const char math_families[] =
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 exp10 expm1 fdim fma "
    "fmod hypot ilogb j0 j1 jn ldexp llrint llround log log10 log1p log2 logb lrint lround "
    "nextafter "
    "pow remainder scalbln scalbn sin sinh sqrt tan tanh tgamma y0 y1 yn cabs cacos cacosh carg "
    "casin casinh catan catanh ccos ccosh cexp clog cpow csin csinh csqrt ctan ctanh";
static const char cheap_families[] = "ceil cimag conj copysign cproj creal fabs floor fmax fmin "
                                     "nearbyint rint round trunc isnan isinf";
static const char cheap_functions[] = "abs labs llabs imaxabs";
static const char cheap_builtins[] =
    "expect isinf_sign isfinite isnormal fpclassify signbit signbitf signbitl isgreater "
    "isgreaterequal isless islessequal islessgreater isunordered huge_val huge_valf huge_vall inf "
    "inff "
    "infl nan nanf nanl popcount popcountl popcountll parity parityl parityll clz clzl clzll ctz "
    "ctzl "
    "ctzll ffs ffsl ffsll bswap16 bswap32 bswap64 complex";
static const char allocators[] = "malloc calloc aligned_alloc";

static const char BUILTIN_PREFIX[] = "__builtin_";

static const Symbol *library_function(const Node *call)
{
    const Symbol *function = callee_of(call);
    /* <tgmath.h> lists all versions of a function, then the arguments. */
    if (function && name_is(function->name, "__builtin_tgmath") && call->call.arguments)
        function = node_strip(call->call.arguments)->symbol;
    if (!function || function->kind != SYMBOL_FUNCTION || function->definition ||
        function->is_defined_elsewhere || function->has_other_name ||
        function->storage == STORAGE_STATIC)
        return NULL;
    return !function->is_implicit || starts_with(function->name->text, BUILTIN_PREFIX) ? function
                                                                                       : NULL;
}

const char *library_name(const Node *call)
{
    const Symbol *function = library_function(call);
    const char *name = function ? function->name->text : "";
    return starts_with(name, BUILTIN_PREFIX) ? name + strlen(BUILTIN_PREFIX) : name;
}

bool calls_family(const Node *call, const char *families)
{
    const char *name = library_name(call);
    char stem[32] = "";
    const size_t length = strlen(name);
    if (length < sizeof stem && (ends_with(name, "f") || ends_with(name, "l")))
        memcpy(stem, name, length - 1);
    return is_one_of(name, families) || is_one_of(stem, families);
}

/* Names such as y1 and j0 are free for users in strict C, so check that it looks like the real one.
 */
static bool takes_only_numbers(const Node *call)
{
    FOR_EACH_ITEM(argument, call->call.arguments)
        if (argument->type->kind == TYPE_POINTER || argument->type->kind == TYPE_RECORD ||
            (argument->type->kind == TYPE_ARRAY && argument->kind != NODE_STRING))
            return false;
    return true;
}

CallKind call_kind(const Node *call)
{
    const Symbol *function = library_function(call);
    if (!function || !takes_only_numbers(call))
        return CALL_UNKNOWN;
    const char *name = library_name(call);
    if (calls_family(call, math_families))
        return CALL_MATH;
    if (calls_family(call, cheap_families) || is_one_of(name, cheap_functions) ||
        (starts_with(function->name->text, BUILTIN_PREFIX) && is_one_of(name, cheap_builtins)))
        return CALL_CHEAP;
    return is_one_of(name, allocators) ? CALL_ALLOCATES : CALL_UNKNOWN;
}
