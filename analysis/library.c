#include "analysis/library.h"

#include "analysis/expression.h"
#include "support/text.h"

#include <string.h>

/* Left out on purpose: lgamma, which writes signgam. */
static const char math_families[] =
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 exp10 expm1 fdim fma "
    "fmod hypot ilogb j0 j1 jn ldexp llrint llround log log10 log1p log2 logb lrint lround "
    "nextafter "
    "pow remainder scalbln scalbn sin sinh sqrt tan tanh tgamma y0 y1 yn cabs cacos cacosh carg "
    "casin casinh catan catanh ccos ccosh cexp clog cpow csin csinh csqrt ctan ctanh";
static const char cheap_families[] = "ceil cimag conj copysign cproj creal fabs floor fmax fmin "
                                     "nearbyint rint round trunc isnan isinf";
static const char cheap_functions[] =
    "abs labs llabs imaxabs div ldiv lldiv toupper tolower isalpha isdigit isalnum isspace isupper "
    "islower ispunct isprint isxdigit";
static const char cheap_builtins[] =
    "expect isinf_sign isfinite isnormal fpclassify signbit signbitf signbitl isgreater "
    "isgreaterequal isless islessequal islessgreater isunordered huge_val huge_valf huge_vall inf "
    "inff "
    "infl nan nanf nanl popcount popcountl popcountll parity parityl parityll clz clzl clzll ctz "
    "ctzl "
    "ctzll ffs ffsl ffsll bswap16 bswap32 bswap64 complex";
static const char allocators[] = "malloc calloc aligned_alloc";

static const LibraryEffect effects[] = {
    {"memset", 3, {ARGUMENT_BLOCK_WRITTEN, ARGUMENT_VALUE, ARGUMENT_SIZE}, false},
    {"bzero", 2, {ARGUMENT_BLOCK_WRITTEN, ARGUMENT_SIZE}, false},
    {"memcpy memmove", 3, {ARGUMENT_BLOCK_WRITTEN, ARGUMENT_BLOCK_READ, ARGUMENT_SIZE}, false},
    {"memcmp", 3, {ARGUMENT_BLOCK_READ, ARGUMENT_BLOCK_READ, ARGUMENT_SIZE}, false},
    {"strlen", 1, {ARGUMENT_STRING}, false},
    {"strcmp strspn strcspn", 2, {ARGUMENT_STRING, ARGUMENT_STRING}, false},
    {"strncmp", 3, {ARGUMENT_STRING, ARGUMENT_STRING, ARGUMENT_VALUE}, false},
    {"atoi atol atoll atof", 1, {ARGUMENT_STRING}, true},
    {"frexp frexpf frexpl modf modff modfl", 2, {ARGUMENT_VALUE, ARGUMENT_RESULT}, false},
    {"lgamma_r lgammaf_r", 2, {ARGUMENT_VALUE, ARGUMENT_RESULT}, true},
    {"sincos sincosf sincosl", 3, {ARGUMENT_VALUE, ARGUMENT_RESULT, ARGUMENT_RESULT}, true},
    {"remquo remquof remquol", 3, {ARGUMENT_VALUE, ARGUMENT_VALUE, ARGUMENT_RESULT}, true},
    {"rand_r", 1, {ARGUMENT_STATE}, false},
    {"free", 1, {ARGUMENT_FREED}, false},
};

static const char stopping_functions[] =
    "exit _exit _Exit quick_exit abort trap err errx __assert_fail __assert __assert_rtn";

static const struct {
    const char *names, *why;
} obstacles[] = {
    {stopping_functions, "stops the program"},
    {"printf fprintf vprintf vfprintf puts fputs putchar putc fputc fwrite fflush perror write "
     "scanf fscanf getchar getc fgetc fgets fread getline read fopen fclose fseek",
     "does input or output"},
    {"rand srand random srandom drand48 lrand48 mrand48 srand48 strtok lgamma lgammaf lgammal "
     "localtime gmtime ctime asctime setlocale setenv putenv",
     "keeps a hidden state from call to call"},
    {"time clock clock_gettime gettimeofday getrusage times omp_get_wtime", "reads a clock"},
    {"longjmp _longjmp siglongjmp", "jumps out of it"},
    {"realloc", "moves memory that others may point to"},
};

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

bool is_in_family(const char *name, const char *families)
{
    char stem[32] = "";
    const size_t length = strlen(name);
    if (length < sizeof stem && (ends_with(name, "f") || ends_with(name, "l")))
        memcpy(stem, name, length - 1);
    return is_one_of(name, families) || is_one_of(stem, families);
}

bool calls_family(const Node *call, const char *families)
{
    return is_in_family(library_name(call), families);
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

const LibraryEffect *library_effect(const Node *call)
{
    const char *name = library_name(call);
    int count = 0;
    FOR_EACH_ITEM(argument, call->call.arguments)
        count++;
    for (const LibraryEffect *effect = effects; effect < effects + COUNT_OF(effects); effect++)
        if (count == effect->count && is_one_of(name, effect->names))
            return effect;
    return NULL;
}

const char *library_obstacle(const Node *call)
{
    /* By the name alone, since glibc gives scanf() and others an asm label. */
    const Symbol *function = callee_of(call);
    for (size_t i = 0; i < COUNT_OF(obstacles) && function && !function->definition; i++)
        if (is_one_of(function->name->text, obstacles[i].names))
            return obstacles[i].why;
    return NULL;
}

bool library_call_stops(const Node *call)
{
    return is_one_of(library_name(call), stopping_functions);
}
