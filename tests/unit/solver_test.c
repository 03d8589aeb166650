#include "analysis/symbolic/solver.h"
#include "support/algorithms/random.h"
#include "tests/unit/suite.h"

enum { UNKNOWNS = 3, REACH = 5 };

static Arena arena;
static const Atom atoms[UNKNOWNS] = {
    {.id = 0, .text = "x", .constancy = NOT_CONSTANT},
    {.id = 1, .text = "y", .constancy = NOT_CONSTANT},
    {.id = 2, .text = "z", .constancy = NOT_CONSTANT},
};

static void tear_down(void)
{
    arena_free(&arena);
}

static const Poly *linear(int64_t x, int64_t y, int64_t z, int64_t constant)
{
    const int64_t coefficients[UNKNOWNS] = {x, y, z};
    const Poly *sum = poly_constant(&arena, constant);
    for (int i = 0; i < UNKNOWNS; i++)
        sum = poly_add(&arena, sum,
                       poly_scale(&arena, poly_atom(&arena, &atoms[i]), coefficients[i]));
    return sum;
}

static System new_system(void)
{
    return (System){.arena = &arena, .trusted = CONSTANT_NAMED};
}

START_TEST(polynomials_have_one_form)
{
    const Poly *sum = linear(1, 1, 0, 0), *difference = linear(1, -1, 0, 0);
    ck_assert_str_eq(poly_text(&arena, poly_multiply(&arena, sum, difference)), "x*x - y*y");
    ck_assert(poly_is_zero(poly_subtract(&arena, sum, linear(1, 1, 0, 0))));
    const Poly *row = poly_multiply(&arena, linear(1, 0, 0, 0), linear(0, 1, 0, 2));
    const Poly *flat = poly_add(&arena, row, linear(0, 0, 1, 0));
    ck_assert_str_eq(poly_text(&arena, poly_coefficient(&arena, flat, &atoms[0])), "y + 2");
    ck_assert_str_eq(poly_text(&arena, poly_quotient(&arena, flat, linear(0, 1, 0, 2))), "x");
    ck_assert_str_eq(
        poly_text(&arena, poly_substitute(&arena, flat, &atoms[0], poly_constant(&arena, 3))),
        "3*y + z + 6");
}
END_TEST

START_TEST(overflow_is_unknown_rather_than_wrong)
{
    const Poly *large = linear(INT64_MAX / 2 + 1, 0, 0, 0);
    ck_assert_ptr_null(poly_add(&arena, large, large));
    ck_assert_ptr_null(poly_multiply(&arena, NULL, large));

    /* x = y = z = 0 is a solution, however the elimination overflows. */
    System system = new_system();
    system_add_zero(&system, linear(INT64_MAX, INT64_MAX - 1, 3, 0));
    system_add_not_negative(&system, linear(INT64_MAX - 2, -7, INT64_MAX - 5, 0));
    system_add_not_negative(&system, linear(-INT64_MAX + 4, INT64_MAX, -11, 0));
    ck_assert(system_may_hold(&system));
}
END_TEST

START_TEST(even_writes_never_meet_odd_reads)
{
    System system = new_system();
    system_add_zero(&system, linear(2, -2, 0, -1));
    ck_assert(!system_may_hold(&system));
}
END_TEST

START_TEST(bounds_imply_what_integers_allow)
{
    System system = new_system();
    system_add_not_negative(&system, linear(2, 0, 0, -1));
    system_add_not_negative(&system, linear(-1, 1, 0, 0));
    ck_assert(system_implies(&system, linear(0, 1, 0, -1)));
    ck_assert(!system_implies(&system, linear(0, 1, 0, -2)));
    ck_assert(!system_implies(&system, NULL));
}
END_TEST

static bool is_solution(const System *system, const int64_t *point)
{
    FOR_EACH(const Constraint, constraint, system->constraints) {
        __int128 value = 0;
        for (int t = 0; t < constraint->poly->count; t++) {
            const Term *term = &constraint->poly->terms[t];
            value += (__int128)term->coefficient * (term->degree ? point[term->atoms[0]->id] : 1);
        }
        if (constraint->is_equation ? value != 0 : value < 0)
            return false;
    }
    return true;
}

static bool has_solution(const System *system)
{
    for (int64_t x = -REACH; x <= REACH; x++)
        for (int64_t y = -REACH; y <= REACH; y++)
            for (int64_t z = -REACH; z <= REACH; z++)
                if (is_solution(system, (int64_t[]){x, y, z}))
                    return true;
    return false;
}

static int64_t up_to(Random *random, int64_t limit)
{
    return (int64_t)(random_below(random, 2 * (size_t)limit + 1) - (size_t)limit);
}

static System small_cube(void)
{
    System system = new_system();
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        system_add_not_negative(&system, linear(sign, 0, 0, REACH));
        system_add_not_negative(&system, linear(0, sign, 0, REACH));
        system_add_not_negative(&system, linear(0, 0, sign, REACH));
    }
    return system;
}

static System random_system(Random *random)
{
    System system = small_cube();
    for (int row = 0; row < 4; row++) {
        int64_t numbers[UNKNOWNS + 1];
        for (int i = 0; i <= UNKNOWNS; i++)
            numbers[i] = up_to(random, i < UNKNOWNS ? 4 : 20);
        const Poly *poly = linear(numbers[0], numbers[1], numbers[2], numbers[3]);
        (random_below(random, 3) ? system_add_not_negative : system_add_zero)(&system, poly);
    }
    return system;
}

/* "No" must always be right. "It may" is allowed to be wrong, but only seldom. */
START_TEST(agrees_with_brute_force)
{
    Random random = {2024};
    int solvable = 0, refuted = 0, missed = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const System system = random_system(&random);
        const bool may_hold = system_may_hold(&system), holds = has_solution(&system);
        ck_assert_msg(may_hold || !holds, "system %d has a solution", trial);
        solvable += holds;
        refuted += !may_hold;
        missed += may_hold && !holds;
    }
    ck_assert_int_gt(solvable, 500);
    ck_assert_int_gt(refuted, 30 * missed);
}
END_TEST

/* Random rows with large coefficients hardly ever have a solution, so these pass through a point
 * of the cube, or miss it by one. A row whose constant does not fit is left out. */
static void add_row_near(System *system, Random *random, const int64_t *point, int bits)
{
    int64_t numbers[UNKNOWNS];
    __int128 constant = random_below(random, 4) ? 0 : up_to(random, 1);
    for (int i = 0; i < UNKNOWNS; i++) {
        numbers[i] = up_to(random, random_below(random, 3) ? INT64_MAX >> (63 - bits) : 2);
        constant -= (__int128)numbers[i] * point[i];
    }
    if (constant >= -INT64_MAX && constant <= INT64_MAX)
        (random_below(random, 3) ? system_add_not_negative : system_add_zero)(
            system, linear(numbers[0], numbers[1], numbers[2], (int64_t)constant));
}

static const int coefficient_bits[] = {8, 16, 21, 31, 32, 48, 60, 62, 63};

START_TEST(large_coefficients_never_hide_a_solution)
{
    Random random = {(uint64_t)_i};
    int solvable = 0, refuted = 0;
    for (int trial = 0; trial < 1000; trial++) {
        int64_t point[UNKNOWNS];
        for (int i = 0; i < UNKNOWNS; i++)
            point[i] = up_to(&random, trial % 2 ? REACH : 1);
        System system = small_cube();
        for (int row = 0; row < 4; row++)
            add_row_near(&system, &random, point, coefficient_bits[_i]);
        const bool may_hold = system_may_hold(&system), holds = has_solution(&system);
        ck_assert_msg(may_hold || !holds, "system %d has a solution", trial);
        solvable += holds;
        refuted += !may_hold;
    }
    ck_assert_int_gt(solvable, 500);
    ck_assert_int_gt(refuted, 0);
}
END_TEST

START_TEST(what_is_implied_has_no_counterexample)
{
    Random random = {7};
    int implied = 0;
    for (int trial = 0; trial < 3000; trial++) {
        System system = random_system(&random);
        int64_t claim[UNKNOWNS + 1];
        for (int i = 0; i <= UNKNOWNS; i++)
            claim[i] = up_to(&random, i < UNKNOWNS ? 3 : 10);
        if (!has_solution(&system) ||
            !system_implies(&system, linear(claim[0], claim[1], claim[2], claim[3])))
            continue;
        implied++;
        system_add_not_negative(&system, linear(-claim[0], -claim[1], -claim[2], -claim[3] - 1));
        ck_assert_msg(!has_solution(&system), "system %d has a counterexample", trial);
    }
    ck_assert_int_gt(implied, 100);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("solver");
    TCase *tests = tcase_create("solver");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, polynomials_have_one_form);
    tcase_add_test(tests, overflow_is_unknown_rather_than_wrong);
    tcase_add_test(tests, even_writes_never_meet_odd_reads);
    tcase_add_test(tests, bounds_imply_what_integers_allow);
    tcase_add_test(tests, agrees_with_brute_force);
    tcase_add_loop_test(tests, large_coefficients_never_hide_a_solution, 0,
                        COUNT_OF(coefficient_bits));
    tcase_add_test(tests, what_is_implied_has_no_counterexample);
    suite_add_tcase(suite, tests);
    return suite;
}
