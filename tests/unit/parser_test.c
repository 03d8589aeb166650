/* parser_test.c - What the grammar takes, how it reads it, and what it says of the rest. */
#include "tests/unit/parser_fixture.h"

#define MISSING "#include \"absent.h\"\n"

/* Without `expected`, the program must be printed as it is. */
static const Example programs[] = {
    {.input = "main(a, b) char **b; { register i; return a; }"},
    {.input = "typedef int T; void f(int (T), int *T); void g(void) { T (T); T = 1; }"},
    {.input = "typedef int T; struct T { T T, : 3; const T : 2; } t; void f(void) { T: goto T; }"},
    {.input = "typedef int T; void f(void) { for (int T;;) if (T) ; T x; }"},
    {.input = "typedef int T; void f(void) { if (sizeof(enum { T })) T; T x; }"},
    {.input = "int f(int n; double a[static n][*], int n, ...);"},
    {.input = "int f(void) { __label__ l; auto int g(int); int g(int x) { goto l; } l: }"},
    {.input = "int x, y = - -x + +x - --x & &x ?: __real__ x;"},
    {.input =
         "void f(int x) { asm volatile goto(\"\" : [o] \"=r\"(x) : : \"cc\" : l); l: goto *&&l; }"},
    {.input = "void f(int x) { switch (x) case 1 ... 3: default: [[likely]] return; }"},
    {.input = "enum e : unsigned char { a [[deprecated]] }; struct { enum e : 3; } s;"},
    {.input = "constexpr unsigned _BitInt(7) n = 1; static_assert(n); alignas(8) bool b = true;"},
    {.input = "typedef float _Float32; _Float32 x; int constexpr, alignof(int);"},
    {.input = "f(bool) { return bool; }"},
    {.input = "int inline, restrict, asm, typeof(int);", .option = "c89"},
    {.input = "__extension__ typedef long long L; L x = __extension__ ({ 1; });"},
    {"struct s { int a }; struct s v = {a: 1}; int w[] = {[1] 2, [3 ... 4] = 5,};",
     "struct s { int a; }; struct s v = {.a = 1}; int w[] = {[1] = 2, [3 ... 4] = 5};", NULL},
    {"int a[] = {1,\n#pragma x\n2};", "int a[] = {1, 2};", NULL},
    {"void f(void) { if (1) _Pragma(\"a\") _Pragma(\"b\") ; _Pragma(\"c\") }",
     "void f(void) { if (1) #pragma a #pragma b ; #pragma c }", NULL},
};

START_TEST(programs_are_printed_as_they_were_read)
{
    const Example *example = &programs[_i];
    const Unit *unit = read_program(example->input, example->option);
    ck_assert_str_eq(printed(unit, unit->root),
                     example->expected ? example->expected : example->input);
}
END_TEST

static const struct {
    const char *program, *message;
} mistakes[] = {
    {"int x\nint y;", "1:6: error: expected ';' before 'int'"},
    {"struct s { int a; }\nint y;", "1:20: error: expected ';'"},
    {"int f(void)\nint g(void);", "1:12: error: expected ';'"},
    {"int f(void) { return (1; }", "1:22: note: to match this '('"},
    {"void f(void) {\n  if (1) {\n    ;\n}\n", "2:10: note: to match this '{'"},
    {"void f(void) { } }", "unmatched '}'"},
    {"void f(void) { else; }", "expected a statement before 'else'"},
    {"int x = ;", "expected an expression"},
    {"real x;", "1:1: error: unknown type name 'real'"},
    {"int f(real *x);", "1:7: error: unknown type name 'real'"},
    {"void f(void) { { int x; } x++; }", "1:27: error: 'x' is undeclared"},
    {"void f(void) { int x; float x; }", "'x' is already declared"},
    {"struct { int a; } s; int x = s.b;", "no member named 'b'"},
    {"void f(int x) { x + 1 = 2; }", "cannot be assigned to"},
    {"int double x;", "'double' cannot be combined with 'int'"},
    {"int x = 09;", "invalid constant 09"},
    {"double x = 1e+;", "invalid constant 1e+"},
    {"int x __attribute__((unused);", "1:6: error: expected ';'"},
    {"bool f(void) { bool bool; bool + ; }", "error: expected"},
    {"class A { };", "'class' is C++"},
    {"template <class T> T f(T);", "'template' is C++"},
    {"void f(int &x);", "a reference is C++"},
    {"int *p = new int[3];", "'new' is C++"},
    {MISSING "void f(void) { std::sort(); }", "'::' is C++"},
    {MISSING "void f(void) { if (1) {", "expected '}'"},
};

START_TEST(mistakes_are_named_and_located)
{
    ck_assert_ptr_null(try_to_read(mistakes[_i].program, NULL));
    check_message(mistakes[_i].message);
}
END_TEST

static const struct {
    const char *body;
    NodeKind present, absent;
} guesses[] = {
    {"T x;", NODE_TYPEDEF_NAME, NODE_UNPARSED},
    {"static const T *p = 0, q;", NODE_TYPEDEF_NAME, NODE_BINARY},
    {"for (T *p = 0;;);", NODE_TYPEDEF_NAME, NODE_BINARY},
    {"T (*rows)[3];", NODE_TYPEDEF_NAME, NODE_CALL},
    {"int g(T, U *, V v);", NODE_TYPEDEF_NAME, NODE_UNPARSED},
    {"struct { T *p; U u; } s;", NODE_TYPEDEF_NAME, NODE_UNPARSED},
    {"n = (T)n + (U *)0;", NODE_CAST, NODE_PAREN},
    {"n = (T)&n;", NODE_ADDRESS, NODE_BINARY},
    {"g(N * n, (M) - 1);", NODE_BINARY, NODE_TYPEDEF_NAME},
    {"int a[] = {N * n, 2};", NODE_BINARY, NODE_TYPEDEF_NAME},
    {"if (FLAG) n = 1;", NODE_IF, NODE_CAST},
    {"EACH(n, int) { bool b; }", NODE_UNPARSED, NODE_BLOCK},
};

START_TEST(types_are_guessed_when_a_header_is_missing)
{
    const Unit *unit = read_program(
        format_string(&arena, MISSING "void f(int n) { %s } bool after;", guesses[_i].body), NULL);
    const Node *function = unit->root->unit.items;
    ck_assert_ptr_nonnull(first_node(function, guesses[_i].present));
    ck_assert_ptr_null(first_node(function, guesses[_i].absent));
    ck_assert_int_eq(symbol_named(unit, "after")->type->kind, TYPE_BOOL);
}
END_TEST

START_TEST(unknown_words_before_a_definition_hide_only_its_type)
{
    const Unit *unit = read_program(
        MISSING "API int f(int n) {} static INLINE T *g(void) {} SHARED const double x;", NULL);
    ck_assert_ptr_null(first_node(unit->root, NODE_UNPARSED));
    ck_assert_int_eq(symbol_named(unit, "n")->type->kind, TYPE_INTEGER);
    ck_assert_int_eq(symbol_named(unit, "g")->storage, STORAGE_STATIC);
    ck_assert_int_eq(symbol_named(unit, "x")->type->kind, TYPE_UNKNOWN);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("parser");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, programs_are_printed_as_they_were_read, 0, COUNT_OF(programs));
    tcase_add_loop_test(tests, mistakes_are_named_and_located, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, types_are_guessed_when_a_header_is_missing, 0, COUNT_OF(guesses));
    tcase_add_test(tests, unknown_words_before_a_definition_hide_only_its_type);
    return suite;
}
