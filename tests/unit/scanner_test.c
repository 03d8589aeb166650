/* scanner_test.c - Tokens, their spans, and input that is not C. */
#include "lexer/marks.h"
#include "tests/unit/lexer_fixture.h"

static const Example tokens[] = {
    {"", "", NULL},
    {"a+++++b>>=c...d..e", "a ++ ++ + b >>= c ... d . . e", NULL},
    {"1e+5 0x1p-3f 0xE+1 1..2 .5 1'000'000", "1e+5 0x1p-3f 0xE+1 1..2 .5 1'000'000", NULL},
    {"L'a'u8'b'U\"c\"u8\"\\\"\"'\\''", "L'a' u8'b' U\"c\" u8\"\\\"\" '\\''", NULL},
    {"a/**/b/* / * **/c// d\ne//*\nf//", "a b c e f", NULL},
    {"a //**/ b", "a / b", "c89"},
    {"%:define J(a, b) a %:%: b\nJ(x, y)<:<%", "xy <: <%", NULL},
    {"in\\\nt\\ \t\r\ner +\\\r= // a\\\nb", "inter +=", NULL},
    {"#define A 1\rA\r#define B 2\r\nB", "1 2", NULL},
    {"?\?=define A ?\?(1?\?/\n2?\?)\nA \"?\?!\"", "[ 12 ] \"|\"", "c99"},
    {"\"?\?!\"", "\"?\?!\"", "gnu99"},
    {"\"?\?!\"", "\"?\?!\"", "c23"},
    {"\xEF\xBB\xBF#define A 1\nA\r\n\x1A", "1", NULL},
    {"$a caf\\u00e9 caf\xC3\xA9", "$a caf\xC3\xA9 caf\xC3\xA9", NULL},
    {"/* \xE9 \x95\\ */ \"\xE9\" // \x93\n", "\"\xE9\"", NULL},
    {"#if 0\ndon't \xE2\x80\x9C @ `\n<<<<<<< a\n#endif\nx", "x", NULL},
    {"LR\"x(a\\\n\")\")x\"", "L\"a\\\\\\n\\\")\\\"\"", NULL},
    {"R\"(a)\"", "R \"(a)\"", "c11"},
    {"#define begin {\n#define end }\nfunction f() begin x;\nend", "function f ( ) { x ; }", NULL},
    {"#ifdef FORTRAN\nprogram p\nend\n#endif", "", NULL},
    {"/*\nprogram p\nend\n*/", "", NULL},
};

static const Example refusals[] = {
    {"a;\n  /* b", "t.c:2:3: error: unterminated comment", NULL},
    {"a = \"b;\n\";", "t.c:1:5: error: unterminated string", NULL},
    {"a = R\"(b;", "t.c:1:6: error: unterminated string", NULL},
    {"a = 'b;", "unterminated character", NULL},
    {"a @ b", "t.c:1:3: error: stray '@'", NULL},
    {"a \\ b", "stray '\\'", NULL},
    {"a \x01", "control character 0x01", NULL},
    {"a\\u0041", "stray 'a\\u0041'", NULL},
    {"int\xC2\xA0i;", "t.c:1:4: error: stray non-breaking space (U+00A0)", NULL},
    {"#define\xC2\xA0N 1", "non-breaking space", NULL},
    {"#include\xA0<stdio.h>", "non-breaking space", NULL},
    {"#if N \xE2\x80\x93 1\n#endif", "typographic dash", NULL},
    {"i\xE2\x80\x8Bj", "zero-width space", NULL},
    {"c = \xE2\x80\x98x\xE2\x80\x99;", "typographic quote (U+2018)", NULL},
    {"puts(\x93hi\x94);", "typographic quote (U+201C)", NULL},
    {"caf\xE9 = 1;", "stray byte 0xE9", NULL},
    {"a;\n<<<<<<< HEAD\n#if A\n=======\n#if B\n>>>>>>> b\n#endif", "t.c:2:1: error: merge", NULL},
    {"#include <vector>", "'vector' is a C++ header", NULL},
    {"! don't\nmodule m\ncontains\nend module m ! done", "Fortran", NULL},
    {"C     IT'S OLD\n      SUBROUTINE F(A)\n   10 CONTINUE\n      END\nC     DONE", "Fortran",
     NULL},
    {"#include \"a.h\"\nreal function f(x)\n  f = x ! see src/*.f\nend", "Fortran", NULL},
    {"\033[32mint", "terminal colour code", NULL},
    {"\177ELF\2\1\1", "binary file", NULL},
};

START_TEST(text_becomes_tokens)
{
    check_tokens(&tokens[_i]);
}
END_TEST

START_TEST(foreign_text_is_named)
{
    check_refusal(&refusals[_i]);
}
END_TEST

START_TEST(wide_encodings_are_named_with_or_without_a_mark)
{
    const size_t width = _i & 1 ? 4 : 2;
    const bool is_big_endian = _i & 2, has_mark = _i & 4;
    const unsigned characters[] = {0xFEFF, 'i', 'n', 't', ' ', 'i', ';', '\n'};
    Text text = text_new(&arena);
    for (size_t i = !has_mark; i < COUNT_OF(characters); i++)
        for (size_t byte = 0; byte < width; byte++)
            text_add_char(&text,
                          (char)(characters[i] >> 8 * (is_big_endian ? width - 1 - byte : byte)));
    ck_assert_ptr_null(preprocess_bytes(text.bytes, text.length, NULL));
    check_message(width == 4 ? "UTF-32" : "UTF-16");
}
END_TEST

START_TEST(a_few_nuls_pass_but_many_do_not)
{
    static const char few[] = "char *text = \"a\0b\"; /* \0 */ \0";
    static const char many[400] = "BM";
    const Preprocessed *result = preprocess_bytes(few, sizeof few - 1, NULL);
    ck_assert_uint_eq(result->tokens.count, 7);
    ck_assert_uint_eq(result->tokens.items[4].text->length, 5);
    ck_assert_ptr_null(preprocess_bytes(many, sizeof many - 1, NULL));
    check_message("binary file");
}
END_TEST

START_TEST(spans_cover_the_original_bytes)
{
    static const char *const expected[] = {"in\\\r\nt", "a", "?\?(", "?", "|?\?!"};
    const Preprocessed *result = accepted("\xEF\xBB\xBFin\\\r\nt \\\na\\\n?\?(? |?\?!", "c11");
    ck_assert_uint_eq(result->tokens.count, COUNT_OF(expected) + 1);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Span span = result->tokens.items[i].span;
        const char *bytes = source_bytes(result->source, span.begin);
        ck_assert_str_eq(arena_string(&arena, bytes, span_length(span)), expected[i]);
    }
}
END_TEST

START_TEST(marked_tokens_count_as_generated)
{
    const Preprocessed *result =
        accepted("no " MARK_PREFIX "x */\n#if 1\n#pragma yes\n#endif\nyes no\n" MARK_BEGIN
                 "\n#define M yes\nM yes\n#undef M\n" MARK_END "\nno /* c2omp */ no",
                 NULL);
    ck_assert_uint_eq(result->tokens.count, 9);
    for (const Token *token = result->tokens.items; token->kind != TOKEN_END; token++)
        ck_assert_str_eq(token->text->text, token->flags & TOKEN_GENERATED ? "yes" : "no");
}
END_TEST

START_TEST(patterns_are_not_preprocessed)
{
    context = context_new(&arena);
    const Preprocessed *result =
        tokenize(context, source_add(&context->sources, "p", "$X ... __LINE__", 15));
    ck_assert_uint_eq(result->tokens.count, 4);
    ck_assert_str_eq(result->tokens.items[0].text->text, "$X");
    ck_assert_int_eq(result->tokens.items[1].kind, TOKEN_ELLIPSIS);
    ck_assert_str_eq(result->tokens.items[2].text->text, "__LINE__");
    ck_assert_ptr_null(tokenize(context, source_add(&context->sources, "p", "@", 1)));
}
END_TEST

START_TEST(dialects_have_the_names_that_gcc_gives_them)
{
    Dialect dialect;
    ck_assert(dialect_from_name("gnu2x", &dialect));
    ck_assert(dialect.standard == STANDARD_C23 && dialect.is_gnu);
    ck_assert(dialect_from_name("iso9899:1990", &dialect));
    ck_assert(dialect.standard == STANDARD_C89 && !dialect.is_gnu);
    ck_assert(!dialect_from_name("c++17", &dialect));
    ck_assert(!dialect_from_name("c89 90", &dialect));
    ck_assert(!dialect_from_name("c", &dialect));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scanner");
    TCase *tests = add_case(suite);
    tcase_add_loop_test(tests, text_becomes_tokens, 0, COUNT_OF(tokens));
    tcase_add_loop_test(tests, foreign_text_is_named, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, wide_encodings_are_named_with_or_without_a_mark, 0, 8);
    tcase_add_test(tests, a_few_nuls_pass_but_many_do_not);
    tcase_add_test(tests, spans_cover_the_original_bytes);
    tcase_add_test(tests, marked_tokens_count_as_generated);
    tcase_add_test(tests, patterns_are_not_preprocessed);
    tcase_add_test(tests, dialects_have_the_names_that_gcc_gives_them);
    return suite;
}
