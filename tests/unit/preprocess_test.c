/* preprocess_test.c - Macros, directives and the arithmetic of #if. */
#include "tests/unit/lexer_fixture.h"

#define QUOTE "#define Q(...) #__VA_ARGS__\n#define XQ(...) Q(__VA_ARGS__)\n"
#define JOIN "#define J(a, b) a ## b\n#define XJ(a, b) J(a, b)\n"

static const Example expansions[] = {
    /* Rescanning */
    {"#define a a b\n#define b a\na b", "a a a b", NULL},
    {"#define f(x) x f\nf(1)(2)", "1 f ( 2 )", NULL},
    {"#define f(x) [x]\n#define g f\ng\n(1) f + f", "[ 1 ] f + f", NULL},
    {"#define f(x) x\n#define me me + 1\nf(f(me))", "me + 1", NULL},
    {"#define f(x) x\n#define open f(open\nopen)", "open", NULL},
    {"#define f(x) x\nf\n#define g\n(1)", "f ( 1 )", NULL},
    {"#define f (x) x\nf(1)", "( x ) x ( 1 )", NULL},
    {"#define f(a, b) b a\nf((1, 2),\n#if 0\n3\n#else\n4\n#endif\n)", "4 ( 1 , 2 )", NULL},
    {"#define H #\nH define a 1\na", "# define a 1 a", NULL},
    /* # and ## */
    {QUOTE "Q(  a /**/ \"\\n\"\n'\"'+b ) Q() Q(\\n)", "\"a \\\"\\\\n\\\" '\\\"'+b\" \"\" \"\\n\"",
     NULL},
    {QUOTE "#define N 1\n#define E\nQ(N) XQ(-N E+N)", "\"N\" \"-1 +1\"", NULL},
    {QUOTE "#define T(x) a x\nXQ(T()b)", "\"a b\"", NULL},
    {JOIN "#define N 1\nJ(N, N) XJ(N, N) J(,) J(, x) J(<<, =) J(L, 'a')", "NN 11 x <<= L'a'", NULL},
    {JOIN "#define bc 1\nJ(a b, c d)", "a 1 d", NULL},
    {"#define f(a, b, c) x a ## b ## c\nf(1,,3) f(,,3) f(,,)", "x 13 x 3 x", NULL},
    /* Variadic macros */
    {"#define f(a, rest...) rest a\nf(1, 2, 3) f(4)", "2 , 3 1 4", NULL},
    {"#define f(a, ...) (a, ## __VA_ARGS__)\nf(1) f(1,) f(1, 2)", "( 1 ) ( 1 , ) ( 1 , 2 )", NULL},
    {"#define f(...) 0, ## __VA_ARGS__\nf()", "0", NULL},
    {"#define f(...) 0, ## __VA_ARGS__\nf()", "0 ,", "c99"},
    {"#define E\n#define f(...) 0 __VA_OPT__(, (__VA_ARGS__))\nf(E) f(1)", "0 0 , ( 1 )", NULL},
    {"#define f(x, ...) #__VA_OPT__(x x)\nf(1) f(1, 2)", "\"\" \"1 1\"", NULL},
    {"#define f(x, ...) a ## __VA_OPT__(x b x) ## c\nf() f(, 1) f(y, 1)", "ac a b c ay b yc", NULL},
    /* Built-in macros */
    {"#define L __LINE__\n#define f(x) x L\nf(\n__LINE__\n) L", "4 3 5", NULL},
    {"#line 40 \"d/g.y\"\n__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__",
     "40 \"d/g.y\" \"g.y\" \"t.c\"", NULL},
    {"# 7 \"x.c\" 1 /*\n*/\n\n__LINE__ __INCLUDE_LEVEL__", "8 0", NULL},
    {"#define f(x) x x\nf(__COUNTER__) __COUNTER__", "0 0 1", NULL},
    {"__STDC_VERSION__ __STRICT_ANSI__ _OPENMP", "199901L 1 201511", "c99"},
    {"__STDC_VERSION__ __GNUC_GNU_INLINE__", "__STDC_VERSION__ 1", "gnu89"},
    {"linux unix", "linux unix", "c11"},
    {"A", "1", "-DA"},
    {"A(2)", "2 == 2", "-DA(x)=x==2"},
    /* Directives */
    {"#if 0\n#if +\n#bad\n#endif\n#elifdef A\na\n#elifndef A\nb\n#elif 1/0\n#else\nc\n#endif", "b",
     NULL},
    {"#\n#ident \"x\"\n#assert a(b)\n#define A 1\n#undef A\nA", "A", NULL},
    {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n_Pragma(\"pop_macro(\\\"A\\\")\") A",
     "A 1", NULL},
    {"#define N 2\n#pragma omp for collapse(N)\n#pragma other N",
     "#(omp for collapse(2)) #(other N)", NULL},
    {QUOTE "#define P(x) _Pragma(#x)\na P(m(\"s\")) b XQ(P(x))",
     "a #(m(\"s\")) b \"_Pragma(\\\"x\\\")\"", NULL},
    {"#include \"absent.h\"\n#if ABSENT(1)\na\n#endif\n#error b\n#include ABSENT\nc", "c", NULL},
};

static const char *const truths[] = {
    "1 + 2 * 3 == 7 && 1 << 2 + 1 == 8 && (1 | 2 ^ 3 & 4) == 3",
    "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 8 << -1 == 4 && -1 >> 99 == -1",
    "-1 < 0 && -1 > 0u && (0 ? 0u : -1) > 0 && 0xFFFFFFFFFFFFFFFF > 0 && ~0u >> 63 == 1",
    "0x7FFFFFFFFFFFFFFF + 1 < 0 && (-0x7FFFFFFFFFFFFFFF - 1) / -1 < 0",
    "010 == 8 && 0b101 == 5 && 1'000LL == 1000",
    "'a' == 97 && '\\n' == 10 && '\\x41' == '\\101' && 'ab' == 0x6162 && L'\xC3\xA9' == 0xE9",
    "(1 || 1 / 0) && !(0 && 1 % 0) && (1 ? 2 : 1 / 0) == 2",
    "(0 ? 1 : 0 ? 2 : 3) == 3 && (1, 2) == 2",
    "defined __STDC__ && defined(__LINE__) && !defined UNKNOWN && UNKNOWN == 0 && !true",
    "__has_include(<stddef.h>) && !__has_include(\"absent.h\") && !__has_include(<it's//absent>)",
    "__has_attribute(__pure__) && !__has_attribute(absent) && __has_c_attribute(gnu::cold)",
    "__has_c_attribute(nodiscard) > 201900 && __has_builtin(__builtin_expect) && !__has_feature(x)",
};

static const Example refusals[] = {
    {"#define", "expected a macro name", NULL},
    {"#define 1 2", "t.c:1:9: error: expected a macro name, not '1'", NULL},
    {"#define defined", "expected a macro name", NULL},
    {"#undef", "expected a macro name", NULL},
    {"#define f(a, a)", "not yet in use", NULL},
    {"#define f(a b)", "expected ')'", NULL},
    {"#define f(a,)", "expected a parameter name", NULL},
    {"#define f(a) #b", "parameter after '#'", NULL},
    {"#define f ## a", "each side of '##'", NULL},
    {"#define f(...) __VA_OPT__(a ##)", "each side of '##'", NULL},
    {"#define f(...) __VA_OPT__(", "parentheses after __VA_OPT__", NULL},
    {"#define f(...) __VA_OPT__(__VA_OPT__())", "outer __VA_OPT__", NULL},
    {"#define f(a)\n f(1, 2)", "t.c:2:2: error: macro 'f' takes 1 argument, but is given 2", NULL},
    {"#define f()\nf(1)", "takes 0 arguments", NULL},
    {"#define f(a, b, ...)\nf(1)", "takes at least 2 arguments", NULL},
    {"#define f(a)\nf(1", "unterminated arguments", NULL},
    {"#define f(a)\nf(\n#include <stddef.h>\n)", "#include inside the arguments", NULL},
    {JOIN "J(/, /)", "pasting '/' and '/'", NULL},
    {"_Pragma(a)", "one string literal", NULL},
    {"#if\n#endif", "missing operand", NULL},
    {"#if 1 2\n#endif", "t.c:1:7: error: a missing operator", NULL},
    {"#if (1\n#endif", "missing ')'", NULL},
    {"#if 1 ? 2\n#endif", "missing ':'", NULL},
    {"#if 1.0\n#endif", "not an integer", NULL},
    {"#if 1 / 0\n#endif", "division by zero", NULL},
    {"#if F(1)\n#endif", "macro that is not defined", NULL},
    {"#if defined(\n#endif", "after 'defined'", NULL},
    {"#ifdef\n#endif", "expected a macro name", NULL},
    {"a\n#if 1\n#if 1\n#endif", "t.c:2:1: error: unterminated #if", NULL},
    {"#endif", "#endif without #if", NULL},
    {"#if 1\n#else\n#elif 1\n#endif", "#elif after #else", NULL},
    {"#inclde <a.h>", "expected a preprocessing directive, not 'inclde'", NULL},
    {"#include stdio.h", "expected \"FILE\" or <FILE>", NULL},
    {"#include <stdio.h", "expected \"FILE\" or <FILE>", NULL},
    {"#embed \"absent\"", "cannot find 'absent'", NULL},
    {"#line x", "expected a line number", NULL},
    {"#error it's  over", "error: #error it's  over", NULL},
    {"", "<command line>:1:9: error: expected a macro name", "-D1"},
};

START_TEST(macros_expand)
{
    check_tokens(&expansions[_i]);
}
END_TEST

START_TEST(conditions_hold)
{
    const char *input = format_string(&arena, "#if %s\nyes\n#endif", truths[_i]);
    check_tokens(&(Example){input, "yes", NULL});
}
END_TEST

START_TEST(malformed_input_is_refused)
{
    check_refusal(&refusals[_i]);
}
END_TEST

START_TEST(printed_tokens_do_not_merge)
{
    const Preprocessed *result =
        accepted("#define f(x) x\n  f(-)-f(a)f(1)f(.) f(/)*\n_Pragma(\"p\")b", NULL);
    Text text = text_new(&arena);
    preprocessed_print(&text, context, result);
    ck_assert_str_eq(text.bytes, "  - -a 1 . / *\n#pragma p\nb\n");
}
END_TEST

START_TEST(directives_of_the_main_file_are_listed)
{
    const Preprocessed *result = accepted("#if 0\n#undef A\n#endif\n#pragma p\n#line 70\n", NULL);
    ck_assert_uint_eq(result->stateful_directives.count, 2);
    ck_assert_uint_eq(source_line_number(result->source, result->stateful_directives.items[0]), 2);
    ck_assert_uint_eq(result->renumberings.count, 1);
    ck_assert_uint_eq(result->renumberings.items[0].physical_line, 6);
    ck_assert_uint_eq(result->renumberings.items[0].presumed_line, 70);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("preprocess");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, macros_expand, 0, COUNT_OF(expansions));
    tcase_add_loop_test(tests, conditions_hold, 0, COUNT_OF(truths));
    tcase_add_loop_test(tests, malformed_input_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, printed_tokens_do_not_merge);
    tcase_add_test(tests, directives_of_the_main_file_are_listed);
    return suite;
}
