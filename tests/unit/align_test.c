#include "driver/diff/align.h"
#include "support/algorithms/random.h"
#include "support/arena.h"
#include "tests/unit/suite.h"

enum { LONGEST = 40 };

static Line *random_lines(Arena *arena, Random *random, size_t count, size_t kinds)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    Line *lines = ARENA_ARRAY(arena, Line, count);
    for (size_t i = 0; i < count; i++)
        lines[i] = (Line){&letters[random_below(random, kinds)], 1, false};
    return lines;
}

/* The textbook table, as a second opinion. */
static size_t longest_common(const Line *a, size_t a_count, const Line *b, size_t b_count)
{
    size_t table[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count; j++) {
            const size_t up = table[i][j + 1], left = table[i + 1][j];
            table[i + 1][j + 1] = up > left ? up : left;
            if (*a[i].bytes == *b[j].bytes)
                table[i + 1][j + 1] = table[i][j] + 1;
        }
    return table[a_count][b_count];
}

/* Also checks that both sides share the same lines. */
static size_t count_shared(const Line *a, size_t a_count, const Line *b, size_t b_count)
{
    for (size_t i = 0, j = 0, shared = 0;; i++, j++, shared++) {
        while (i < a_count && !a[i].is_shared)
            i++;
        while (j < b_count && !b[j].is_shared)
            j++;
        ck_assert((i == a_count) == (j == b_count));
        if (i == a_count)
            return shared;
        ck_assert_int_eq(*a[i].bytes, *b[j].bytes);
    }
}

START_TEST(shares_as_many_lines_as_possible)
{
    Arena arena = {0};
    Random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        const size_t kinds = 1 + random_below(&random, 6);
        const size_t m = random_below(&random, LONGEST), n = random_below(&random, LONGEST);
        Line *a = random_lines(&arena, &random, m, kinds);
        Line *b = random_lines(&arena, &random, n, kinds);
        align_lines(a, m, b, n);
        ck_assert_uint_eq(count_shared(a, m, b, n), longest_common(a, m, b, n));
    }
    arena_free(&arena);
}
END_TEST

START_TEST(stays_right_beyond_the_exact_limit)
{
    Arena arena = {0};
    Random random = {2};
    const size_t count = (size_t)3 * MAX_EXACT_CHANGES;
    Line *a = random_lines(&arena, &random, count, 26);
    Line *b = random_lines(&arena, &random, count, 26);
    align_lines(a, count, b, count);
    ck_assert_uint_gt(count_shared(a, count, b, count), count / 4);
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("align");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, shares_as_many_lines_as_possible);
    tcase_add_test(tests, stays_right_beyond_the_exact_limit);
    Suite *suite = suite_create("align");
    suite_add_tcase(suite, tests);
    return suite;
}
