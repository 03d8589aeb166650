/* numbers_test.c - Checked arithmetic and seeded random numbers. */
#include "support/algorithms/random.h"
#include "support/checked.h"
#include "tests/unit/suite.h"

START_TEST(sums_stop_at_the_negatable_range)
{
    int64_t sum = 0;
    ck_assert(checked_add(INT64_MAX - 1, 1, &sum) && sum == INT64_MAX);
    ck_assert(checked_add(INT64_MAX, -INT64_MAX, &sum) && sum == 0);
    ck_assert(!checked_add(INT64_MAX, 1, &sum));
    ck_assert(!checked_add(-INT64_MAX, -1, &sum));
}
END_TEST

START_TEST(products_stop_at_the_negatable_range)
{
    const int64_t root = 3037000499; /* of INT64_MAX, rounded down */
    int64_t product = 0;
    ck_assert(checked_multiply(root, -root, &product) && product == -root * root);
    ck_assert(checked_multiply(INT64_MAX, 0, &product) && product == 0);
    ck_assert(!checked_multiply(root + 1, root + 1, &product));
    ck_assert(!checked_multiply(INT64_MAX / 2 + 1, -2, &product));
}
END_TEST

/* Plans depend on this stream. SplitMix64 from seed 0 starts with 0xE220A8397B1DCDAF. */
START_TEST(the_stream_is_splitmix64)
{
    Random random = {0};
    ck_assert_uint_eq(random_below(&random, 0x10000), 0xCDAF);
}
END_TEST

START_TEST(fractions_are_spread_evenly)
{
    Random random = {7};
    int tenths[10] = {0};
    for (int i = 0; i < 10000; i++) {
        const double fraction = random_fraction(&random);
        ck_assert(fraction >= 0 && fraction < 1);
        tenths[(int)(10 * fraction)]++;
    }
    for (int i = 0; i < 10; i++)
        ck_assert(tenths[i] > 850 && tenths[i] < 1150);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("numbers");
    tcase_add_test(tests, sums_stop_at_the_negatable_range);
    tcase_add_test(tests, products_stop_at_the_negatable_range);
    tcase_add_test(tests, the_stream_is_splitmix64);
    tcase_add_test(tests, fractions_are_spread_evenly);
    Suite *suite = suite_create("numbers");
    suite_add_tcase(suite, tests);
    return suite;
}
