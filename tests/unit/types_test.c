/* types_test.c - The types of expressions, the layout of structs, and constant folding.
 * Where it can, a test takes the expected value from the compiler that builds it. */
#include "ast/fold.h"
#include "tests/unit/parser_fixture.h"

#include <stddef.h>

static const char variables[] =
    "char c; unsigned short us; int i; unsigned u; long l; unsigned long long ull; float f;"
    "_Complex float z; const int table[2][3]; void *raw; enum tone { dark } tone;"
    "struct { unsigned narrow : 3, full : 32; union { short inner; }; } bits;"
    "const __typeof__(bits) *fixed; typedef int V __attribute__((vector_size(16))); V v;"
    "float sinf(float); double sin(double); _Complex float csinf(_Complex float);";

static const Node *read_expression(const char *declarations, const char *expression)
{
    const char *program =
        format_string(&arena, "%s\nvoid probe(void) { return %s; }", declarations, expression);
    return first_node(read_program(program, NULL)->root, NODE_RETURN)->return_statement.value;
}

static const char *described(const Type *type)
{
    Text text = text_new(&arena);
    type_describe(&text, type);
    return text.bytes;
}

static const struct {
    const char *text, *type;
} expressions[] = {
    {"c + us", "int"},
    {"i + u", "unsigned"},
    {"l * ull", "unsigned long long"},
    {"c << l", "int"},
    {"ull / f", "float"},
    {"z * 2.0", "_Complex double"},
    {"__imag__ z", "float"},
    {"f < 1", "int"},
    {"c += 1.0", "char"},
    {"tone + 0", "unsigned"},
    {"dark", "int"},
    {"0x80000000", "unsigned"},
    {"1.0fi", "_Complex float"},
    {"-bits.narrow", "int"},
    {"bits.full + 0", "unsigned"},
    {"fixed->inner", "const short"},
    {"1[table]", "array[3] of const int"},
    {"table + 1", "pointer to array[3] of const int"},
    {"i ? raw : *table", "pointer to const void"},
    {"i ? (void *)0 : &c", "pointer to char"},
    {"(i, sin)", "pointer to function(double) returning double"},
    {"({ i; f; })", "float"},
    {"v == 1", "vector[4] of int"},
    {"_Generic(table[0][0], long: l, int: f, default: c)", "float"},
    {"__builtin_choose_expr(sizeof c > 1, f, c)", "char"},
    {"__builtin_sinf(1)", "float"},
    {"__builtin_popcountll(ull)", "int"},
    {"__builtin_tgmath(sinf, sin, csinf, i)", "double"},
    {"__builtin_tgmath(sinf, sin, csinf, z)", "_Complex float"},
    {"__builtin_unheard_of(1) + 1", "unknown"},
    {"({ __auto_type p = table[0]; p; })", "pointer to const int"},
    {"\"a\\n\" \"\\u00e9\"", "array[5] of char"},
    {"(char[]){\"abc\"}", "array[4] of char"},
    {"(int[]){1, [5] = 2, 3, [1] = 4}", "array[7] of int"},
    {"(int[][2]){1, 2, 3}", "array[2] of array[2] of int"},
    {"(__typeof__(bits)[]){[1].inner = 1, 2}", "array[3] of struct (unnamed)"},
    {"*(int (*)[i])raw", "array[*] of int"},
};

START_TEST(expressions_have_the_types_of_the_standard)
{
    const Node *node = read_expression(variables, expressions[_i].text);
    ck_assert_str_eq(described(node->type), expressions[_i].type);
}
END_TEST

#define QUOTED(...) #__VA_ARGS__
/* clang-format off */
#define RECORDS(apply)                                                                 \
    apply(struct plain { char c; double d; short s[3]; };                              \
          union either { char c[5]; int i; };                                          \
          struct bits { char c; int a : 30, b : 3; int : 0; char last; };              \
          struct nested { char c; union { short s; struct { char x; long y; }; }; };   \
          struct open { char c; long rest[]; };                                        \
          struct __attribute__((packed)) tight { char c; long l; int b : 9; char d; }; \
          struct roomy { char c; _Alignas(32) char d; int i __attribute__((packed)); };)
/* clang-format on */
#define UNQUOTED(...) __VA_ARGS__
RECORDS(UNQUOTED)

#pragma pack(push, 2)
struct capped {
    char c;
    double d;
};
#pragma pack(pop)

static const char records[] =
    "#define offsetof __builtin_offsetof\n"
    "#pragma pack(push, 2)\nstruct capped { char c; double d; };\n#pragma pack(pop)\n" RECORDS(
        QUOTED);

#define AS_COMPILED(...)                     \
    {                                        \
#__VA_ARGS__, (int64_t)(__VA_ARGS__) \
    }

static const struct {
    const char *text;
    int64_t value;
} constants[] = {
    AS_COMPILED(sizeof(struct plain)),
    AS_COMPILED(offsetof(struct plain, s[2])),
    AS_COMPILED(sizeof(union either)),
    AS_COMPILED(offsetof(struct bits, last)),
    AS_COMPILED(offsetof(struct nested, y)),
    AS_COMPILED(sizeof(struct open)),
    AS_COMPILED(offsetof(struct tight, d)),
    AS_COMPILED(_Alignof(struct tight)),
    AS_COMPILED(offsetof(struct roomy, i)),
    AS_COMPILED(sizeof(struct roomy)),
    AS_COMPILED(offsetof(struct capped, d)),
    AS_COMPILED(sizeof(long double)),
    AS_COMPILED(-7 / 2 * 10 + -7 % 2),
    AS_COMPILED(0U - 1),
    AS_COMPILED(-8 >> 1),
    AS_COMPILED((unsigned char)300 + (_Bool)0.5),
    AS_COMPILED((int)(2.5 * 3)),
    AS_COMPILED('\377' + 017 + 0xFUL),
    AS_COMPILED(~0ULL >> 1),
    {"-1 < 0U", 0},
    {"0 && 1 / 0", 0},
    {"3 ?: 4", 3},
    {"(long)&((struct capped *)0)->d", 2},
    {"sizeof(int __attribute__((mode(HI))))", 2},
    {"sizeof(enum __attribute__((packed)) { big = 300 })", 2},
    {"__builtin_types_compatible_p(const int[], int[2])", 1},
    {"__builtin_types_compatible_p(long, long long)", 0},
};

START_TEST(constants_fold_as_they_compile)
{
    int64_t value;
    ck_assert(fold_integer(read_expression(records, constants[_i].text), &value));
    ck_assert_int_eq(value, constants[_i].value);
}
END_TEST

static const char *const not_constant[] = {
    "n",
    "1 / 0",
    "1 << 40",
    "(-9223372036854775807LL - 1) / -1",
    "(int)1e30",
    "(1, 2)",
    "sizeof(char[n])",
    "sizeof(struct { T t; })",
    "sizeof table",
    "_Generic(N, int: 1, default: 2)",
    "after",
};

START_TEST(what_is_not_certain_does_not_fold)
{
    const char *declarations =
        "#include \"absent.h\"\nconst int n = 1; int table[N] = {1}; enum { first = N, after };";
    int64_t value;
    ck_assert(!fold_integer(read_expression(declarations, not_constant[_i]), &value));
}
END_TEST

START_TEST(reals_are_rounded_to_their_types)
{
    double value;
    ck_assert(fold_real(read_expression("", "0.1f + 1 / 4.0"), &value));
    ck_assert(value == (double)0.1F + 0.25);
}
END_TEST

START_TEST(auto_infers_only_in_c23)
{
    const char *program = "void f(void) { auto x = 1.5; }";
    ck_assert_str_eq(described(symbol_named(read_program(program, "c17"), "x")->type), "int");
    ck_assert_str_eq(described(symbol_named(read_program(program, "c23"), "x")->type), "double");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("types");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, expressions_have_the_types_of_the_standard, 0,
                        COUNT_OF(expressions));
    tcase_add_loop_test(tests, constants_fold_as_they_compile, 0, COUNT_OF(constants));
    tcase_add_loop_test(tests, what_is_not_certain_does_not_fold, 0, COUNT_OF(not_constant));
    tcase_add_test(tests, reals_are_rounded_to_their_types);
    tcase_add_test(tests, auto_infers_only_in_c23);
    return suite;
}
