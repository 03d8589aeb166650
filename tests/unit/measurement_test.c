#include "driver/trial/reference.h"
#include "driver/trial/statistics.h"
#include "tests/unit/suite.h"

#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

static const Behaviour *printing(const char *bytes, size_t length)
{
    Behaviour *run = ARENA_NEW(&arena, Behaviour);
    VEC_PUSH(&arena, run->channels, (Channel){"output", text_new(&arena), false});
    text_add_bytes(&run->channels.items[0].content, bytes, length);
    return run;
}

#define PRINTING(literal) printing(literal, sizeof(literal) - 1)

static const struct {
    const char *wanted, *got;
    bool agree;
} pairs[] = {
    {"x = 1.0000", "x = 1.0009", true},
    {"x = 1.0000", "x = 1.0011", false},
    {"x=1.0000,2.0", "x=1.0009,2.0", true},
    {"9.9999e-01", "1.0000e+00", true},
    {"1e+06", "999999", true},
    {"[ 9.9999]", "[10.0001]", true},
    {" -0.000", "  0.000", true},
    {"1.5", "-1.5", false},
    {"count 100000", "count 100001", false},
    {"digest a1000000e1", "digest a1000001e1", false},
    {"digest 1000000e1f", "digest 1000001e1f", false},
    {"0x10000000e", "0x10000001e", false},
    {"v1.2.10000", "v1.2.10001", false},
    {"1.0", "nan", false},
    {"1e999", "2e999", false},
    {"nan", "nan", true},
    {"1.0 s", "1.0 ms", false},
    {"1.0", "1.0 2.0", false},
    {"a\nb\n", "a\n", false},
    {"a\n", "a\nb\n", false},
};

START_TEST(only_real_numbers_may_differ)
{
    Reference reference = {&arena, .tolerance = {1e-3, 0}};
    const char *wanted = pairs[_i].wanted, *got = pairs[_i].got;
    ck_assert_ptr_null(reference_learn(&reference, printing(wanted, strlen(wanted))));
    ck_assert_msg(!reference_compare(&reference, printing(got, strlen(got))) == pairs[_i].agree,
                  "'%s' and '%s'", wanted, got);
}
END_TEST

START_TEST(binary_output_must_be_equal)
{
    Reference reference = {&arena, .tolerance = {1e-3, 0}};
    reference_learn(&reference, PRINTING("1.0000\n\0a"));
    ck_assert_ptr_null(reference_compare(&reference, PRINTING("1.0000\n\0a")));
    ck_assert_ptr_nonnull(reference_compare(&reference, PRINTING("1.0001\n\0a")));
    ck_assert_ptr_nonnull(reference_compare(&reference, PRINTING("1.0000\n\0b")));
}
END_TEST

START_TEST(varying_lines_are_learnt)
{
    Reference reference = {.arena = &arena};
    reference_learn(&reference, PRINTING("time 1\n\nsum 5\n"));
    ck_assert_ptr_null(reference_learn(&reference, PRINTING("time 2\n\nsum 5\n")));
    ck_assert_uint_eq(reference_count_compared(&reference), 1);
    ck_assert_ptr_null(reference_compare(&reference, PRINTING("time 9\n\nsum 5\n")));
    ck_assert_ptr_nonnull(reference_compare(&reference, PRINTING("time 1\n\nsum 6\n")));
}
END_TEST

#define SAMPLE(...) \
    (&(Sample){(double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double), 0})

START_TEST(a_gain_must_be_steady)
{
    const Sample *drifting = SAMPLE(1, 2, 3, 4, 5);
    ck_assert(beats_noise(summarize_gain(&arena, drifting, SAMPLE(0.9, 1.8, 2.7, 3.6, 4.5))));
    const Summary upset = summarize_gain(&arena, drifting, SAMPLE(9, 1.8, 2.7, 3.6, 4.5));
    ck_assert(is_worth_having(upset) && !beats_noise(upset));
    ck_assert(!beats_noise(summarize_gain(&arena, drifting, SAMPLE(1.1, 2.1, 2, 3, 4))));
    ck_assert(!beats_noise(summarize_gain(&arena, drifting, SAMPLE(0.99, 1.98, 2.97, 3.96, 4.95))));
}
END_TEST

/* By the binomial law: 3 heads or fewer in 15 tosses have a chance of 1.8%, and 4 of 5.9%. */
START_TEST(more_rounds_forgive_more_upsets)
{
    static const int ranks[][2] = {{1, 0}, {2, 0}, {5, 0}, {7, 0}, {8, 1}, {15, 3}, {100, 41}};
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        Sample sample = {0};
        for (int value = ranks[i][0]; value-- > 0;)
            VEC_PUSH(&arena, sample, value);
        ck_assert_double_eq(summarize(&arena, &sample).sure, ranks[i][1]);
    }
}
END_TEST

START_TEST(scaling_follows_amdahl)
{
    Scaling fit = fit_scaling(SAMPLE(1, 2, 4), SAMPLE(10, 6, 4));
    ck_assert_double_eq_tol(fit.serial, 2, 1e-9);
    ck_assert_double_eq_tol(fit.parallel, 8, 1e-9);
    ck_assert_double_eq(fit_scaling(SAMPLE(1, 2), SAMPLE(10, 4)).serial, 0);
    ck_assert_double_eq(fit_scaling(SAMPLE(1, 2), SAMPLE(10, 12)).parallel, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("measurement");
    TCase *tests = tcase_create("measurement");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_loop_test(tests, only_real_numbers_may_differ, 0, COUNT_OF(pairs));
    tcase_add_test(tests, binary_output_must_be_equal);
    tcase_add_test(tests, varying_lines_are_learnt);
    tcase_add_test(tests, a_gain_must_be_steady);
    tcase_add_test(tests, more_rounds_forgive_more_upsets);
    tcase_add_test(tests, scaling_follows_amdahl);
    suite_add_tcase(suite, tests);
    return suite;
}
