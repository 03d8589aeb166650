#include "analysis/symbolic/solver.h"
#include "support/random.h"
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
        int64_t value = 0;
        for (int t = 0; t < constraint->poly->count; t++) {
            const Term *term = &constraint->poly->terms[t];
            value += term->coefficient * (term->degree ? point[term->atoms[0]->id] : 1);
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

static System random_system(Random *random)
{
    System system = new_system();
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        system_add_not_negative(&system, linear(sign, 0, 0, REACH));
        system_add_not_negative(&system, linear(0, sign, 0, REACH));
        system_add_not_negative(&system, linear(0, 0, sign, REACH));
    }
    for (int row = 0; row < 4; row++) {
        int64_t numbers[UNKNOWNS + 1];
        for (int i = 0; i <= UNKNOWNS; i++)
            numbers[i] = i < UNKNOWNS ? (int64_t)random_below(random, 9) - 4
                                      : (int64_t)random_below(random, 41) - 20;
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
    suite_add_tcase(suite, tests);
    return suite;
}
