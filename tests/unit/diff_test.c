#include "driver/diff/diff.h"
#include "support/context.h"
#include "tests/unit/suite.h"

#include <string.h>

#define NAMES "--- a.c\n+++ a.c\n"
#define NO_NEWLINE "\n\\ No newline at end of file\n"

/* In the file, [old|new] marks an edit. */
static const char *const examples[][2] = {
    {"a\nb\n", ""},
    {"a\n[b|b]\n", ""},
    {"[|a\n]", NAMES "@@ -0,0 +1,1 @@\n+a\n"},
    {"[a\n|]", NAMES "@@ -1,1 +0,0 @@\n-a\n"},
    {"1\n2\n3\n4\n[|x\n]5\n6\n7\n8\n", NAMES "@@ -2,6 +2,7 @@\n 2\n 3\n 4\n+x\n 5\n 6\n 7\n"},
    {"[a\nb\nc|x\na\ny\nb\nc]\n", NAMES "@@ -1,3 +1,5 @@\n+x\n a\n+y\n b\n c\n"},
    {"a[\n|]b\nc\n", NAMES "@@ -1,3 +1,2 @@\n-a\n-b\n+ab\n c\n"},
    {"a\r\n[|x\r\n]b\r\n", NAMES "@@ -1,2 +1,3 @@\n a\r\n+x\r\n b\r\n"},
    {"[|x\n]a", NAMES "@@ -1,1 +1,2 @@\n+x\n a" NO_NEWLINE},
    {"a[|\nx]", NAMES "@@ -1,1 +1,2 @@\n-a" NO_NEWLINE "+a\n+x" NO_NEWLINE},
    {"[|x\n]1\n2\n3\n4\n5\n6\n[|y\n]", NAMES "@@ -1,6 +1,8 @@\n+x\n 1\n 2\n 3\n 4\n 5\n 6\n+y\n"},
    {"[|x\n]1\n2\n3\n4\n5\n6\n7\n[|y\n]",
     NAMES "@@ -1,3 +1,4 @@\n+x\n 1\n 2\n 3\n@@ -5,3 +6,4 @@\n 5\n 6\n 7\n+y\n"},
};

static const char *diff_of(Arena *arena, const char *path, const char *marked)
{
    Text original = text_new(arena), diff = text_new(arena);
    Edits edits = {0};
    for (const char *at = marked; *at; at++) {
        if (*at != '[') {
            text_add_char(&original, *at);
            continue;
        }
        const char *bar = strchr(at, '|'), *close = strchr(at, ']');
        const Position begin = (Position)original.length + 1;
        text_add_bytes(&original, at + 1, (size_t)(bar - at - 1));
        const Span span = {begin, (Position)original.length + 1};
        VEC_PUSH(arena, edits, (Edit){span, bar + 1, (size_t)(close - bar - 1)});
        at = close;
    }
    Sources sources = {.arena = arena};
    diff_print(&diff, source_add(&sources, path, original.bytes, original.length), &edits);
    return diff.bytes;
}

START_TEST(prints_the_least_hunks)
{
    Arena arena = {0};
    const char *diff = diff_of(&arena, "a.c", examples[_i][0]);
    ck_assert_str_eq(diff, examples[_i][1]);
    arena_free(&arena);
}
END_TEST

START_TEST(quotes_an_odd_file_name)
{
    Arena arena = {0};
    ck_assert(starts_with(diff_of(&arena, "a \"b\"\n", "[|x]"), "--- \"a \\\"b\\\"\\012\"\n"));
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("diff");
    tcase_add_loop_test(tests, prints_the_least_hunks, 0, COUNT_OF(examples));
    tcase_add_test(tests, quotes_an_odd_file_name);
    Suite *suite = suite_create("diff");
    suite_add_tcase(suite, tests);
    return suite;
}
