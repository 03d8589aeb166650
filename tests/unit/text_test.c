/* text_test.c - Text, UTF-8, positions in sources, and the messages that point at them. */
#include "support/context.h"
#include "support/embedded.h"
#include "support/formats/utf8.h"
#include "tests/unit/suite.h"

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

static const Source *add_source(Context *context, const char *path, const char *bytes)
{
    return source_add(&context->sources, path, bytes, strlen(bytes));
}

static Span span_at(const Source *source, const char *word)
{
    const Position begin = source->base + (Position)(strstr(source->bytes, word) - source->bytes);
    return (Span){begin, begin + (Position)strlen(word)};
}

START_TEST(text_holds_any_bytes_and_ends_in_a_nul)
{
    Text text = text_new(&arena);
    text_separate(&text, ", ");
    text_add_bytes(&text, "a\0b", 3);
    text_separate(&text, ", ");
    text_format(&text, "%50000d", 7);
    ck_assert_uint_eq(text.length, 50005);
    ck_assert_str_eq(text.bytes + 50003, " 7");
    text_truncate(&text, 4);
    ck_assert_mem_eq(text.bytes, "a\0b,", 5);
}
END_TEST

START_TEST(words_match_whole)
{
    ck_assert(is_one_of("sin", "asin sinh sin") && is_one_of("asin", "asin sinh"));
    ck_assert(!is_one_of("sin", "asin sinh") && !is_one_of("", "a b"));
    ck_assert(starts_with("abc", "ab") && !starts_with("a", "ab"));
    ck_assert(ends_with("a.c", ".c") && !ends_with("c", ".c"));
}
END_TEST

START_TEST(code_points_survive_utf8)
{
    const uint32_t edges[] = {0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
    const size_t lengths[] = {1, 2, 2, 3, 3, 4, 4};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        Text text = text_new(&arena);
        uint32_t decoded = 0;
        utf8_encode(&text, edges[i]);
        ck_assert_uint_eq(utf8_decode(text.bytes, &decoded), lengths[i]);
        ck_assert_uint_eq(decoded, edges[i]);
    }
}
END_TEST

START_TEST(malformed_utf8_is_refused)
{
    /* No lead byte, cut short, overlong, a surrogate, too large twice. */
    const char *const malformed[] = {"\x80",         "\xE2\x82",         "\xC0\xAF",
                                     "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xF8\x90\x80\x80"};
    uint32_t decoded = 0;
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        ck_assert_uint_eq(utf8_decode(malformed[i], &decoded), 0);
}
END_TEST

START_TEST(positions_name_file_line_and_column)
{
    Context *context = context_new(&arena);
    const Source *first = add_source(context, "a.c", "\xEF\xBB\xBF one\r\ntwo\rthree\n four");
    const Source *second = add_source(context, "b.c", "five");

    const Location one = source_locate(&context->sources, span_at(first, "one").begin);
    ck_assert(one.source == first && one.line == 1 && one.column == 2);
    const Location end = source_locate(&context->sources, span_at(first, "four").end);
    ck_assert(end.source == first && end.line == 4 && end.column == 6);
    ck_assert_ptr_eq(source_at(&context->sources, second->base), second);
    ck_assert_ptr_null(source_at(&context->sources, 0));

    ck_assert_uint_eq(span_length(source_line(first, 1)), strlen(" one"));
    ck_assert_str_eq(source_newline(first, span_at(first, "one").begin), "\r\n");
    ck_assert_str_eq(source_newline(first, span_at(first, "two").begin), "\r");
    ck_assert_str_eq(source_newline(first, span_at(first, "four").begin), "\n");
}
END_TEST

START_TEST(the_caret_counts_characters_and_tabs)
{
    Context *context = context_new(&arena);
    const Source *source = add_source(context, "a.c", "\n\t\xC3\xA9 = bad;\x1B\n");
    diag_error(&context->diags, span_at(source, "bad"), "no %s", "good");
    ck_assert_str_eq(context->diags.text.bytes, "a.c:2:7: error: no good\n"
                                                "    2 | \t\xC3\xA9 = bad;?\n"
                                                "      | \t    ^\n");
}
END_TEST

START_TEST(a_long_line_is_shown_in_part)
{
    Context *context = context_new(&arena);
    const Source *source =
        add_source(context, "a.c", format_string(&arena, "%9000s%9000d", "x", 1));
    diag_warning(&context->diags, span_at(source, "x"), "here");
    ck_assert(starts_with(context->diags.text.bytes, "a.c:1:9000: warning: here\n"));
    ck_assert_uint_lt(context->diags.text.length, 500);
    ck_assert(!context->diags.failed);
}
END_TEST

START_TEST(only_the_first_error_is_kept)
{
    Diagnostics *diags = &context_new(&arena)->diags;
    diag_error(diags, (Span){0}, "first");
    diag_note(diags, (Span){0}, "its note");
    diag_error(diags, (Span){0}, "echo");
    diag_note(diags, (Span){0}, "the echo's note");
    ck_assert(diags->failed);
    ck_assert_str_eq(diags->text.bytes, "c2omp: error: first\nc2omp: note: its note\n");
}
END_TEST

START_TEST(files_are_embedded_whole)
{
    ck_assert(ends_with(embedded_text("kernels/gemm.c"), "\n}\n"));
    ck_assert(starts_with(embedded_text("host/include-path.txt"), "/"));
    ck_assert_ptr_nonnull(strstr(embedded_text("host/predefined.h"), "#define __STDC__ 1\n"));
    ck_assert_ptr_null(embedded_text("gemm.c"));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("text");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_test(tests, text_holds_any_bytes_and_ends_in_a_nul);
    tcase_add_test(tests, words_match_whole);
    tcase_add_test(tests, code_points_survive_utf8);
    tcase_add_test(tests, malformed_utf8_is_refused);
    tcase_add_test(tests, positions_name_file_line_and_column);
    tcase_add_test(tests, the_caret_counts_characters_and_tabs);
    tcase_add_test(tests, a_long_line_is_shown_in_part);
    tcase_add_test(tests, only_the_first_error_is_kept);
    tcase_add_test(tests, files_are_embedded_whole);
    Suite *suite = suite_create("text");
    suite_add_tcase(suite, tests);
    return suite;
}
