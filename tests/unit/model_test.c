#include "driver/calibrate/model_file.h"
#include "driver/calibrate/score.h"
#include "emitter/model/symbolic.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

/* Gradients */

static double half_squared_error(const Network *network, Batch *units, const Batch *targets,
                                 Batch *slopes)
{
    const Batch *outputs = network_forward(network, units);
    double loss = 0;
    for (int i = 0; i < BATCH_SIZE; i++) {
        slopes->of[i] = outputs->of[i] - targets->of[i];
        loss += 0.5 * slopes->of[i] * slopes->of[i];
    }
    return loss;
}

/* Which hidden units are active. Where that changes, the loss has a kink and no derivative. */
static const char *activity(const Network *network, const Batch *units)
{
    Text text = text_new(&arena);
    for (size_t unit = 0; unit + 1 < network_unit_count(network); unit++)
        for (int i = 0; i < BATCH_SIZE; i++)
            text_add_char(&text, units[unit].of[i] > 0 ? '1' : '0');
    return text.bytes;
}

static const Network shapes[] = {
    {1, {5, 1}, NULL}, {2, {4, 7, 1}, NULL}, {5, {3, 6, 12, 6, 3, 1}, NULL}};

START_TEST(gradients_agree_with_finite_differences)
{
    const float step = 1.0f / 256;
    Network network = shapes[_i];
    Random random = {7};
    network_initialize(&arena, &network, &random);
    const size_t count = network_weight_count(&network), unit_count = network_unit_count(&network);
    for (size_t i = 0; i < count; i++) /* the biases too */
        network.weights[i] += (float)(0.2 * random_fraction(&random));
    Batch *units = ARENA_ARRAY(&arena, Batch, unit_count), targets, slopes;
    for (int i = 0; i < BATCH_SIZE; i++) {
        targets.of[i] = (float)random_fraction(&random);
        for (int input = 0; input < network.widths[0]; input++)
            units[input].of[i] = (float)(2 * random_fraction(&random) - 1);
    }
    float *gradient = ARENA_ARRAY(&arena, float, count);
    half_squared_error(&network, units, &targets, &slopes);
    network_backward(&network, units, &slopes, ARENA_ARRAY(&arena, Batch, unit_count), gradient);

    size_t large_count = 0;
    for (size_t i = 0; i < count; i++) {
        const float weight = network.weights[i];
        network.weights[i] = weight + step;
        const double above = half_squared_error(&network, units, &targets, &slopes);
        const char *active = activity(&network, units);
        network.weights[i] = weight - step;
        const double below = half_squared_error(&network, units, &targets, &slopes);
        network.weights[i] = weight;
        if (strcmp(active, activity(&network, units)) != 0)
            continue;
        ck_assert_double_eq_tol((above - below) / (2 * step), gradient[i],
                                2e-3 * (1 + fabsf(gradient[i])));
        large_count += fabsf(gradient[i]) > 0.05f;
    }
    ck_assert_uint_gt(large_count, count / 3);
}
END_TEST

/* Training */

/* A made-up machine, on which divisions are slow and a team takes 20 microseconds to start. */
static Timing made_up_timing(int kernel, int size, int threads)
{
    Timing timing = {kernel % 5 == 4 ? FAMILY_dslash : FAMILY_saxpy, kernel, {size}, .plan = ""};
    double *of = timing.features.of;
    const double work = 1000 * pow(8, size), share = fmod(0.37 * kernel, 1) / 5;
    of[FEATURE_WORK] = work;
    of[FEATURE_FLOAT_DIVISIONS] = share * work;
    of[FEATURE_SPAN] = work / threads;
    of[FEATURE_TEAMS] = threads > 1;
    timing.seconds = 1e-10 * (1 + 20 * share) * of[FEATURE_SPAN] + 2e-5 * of[FEATURE_TEAMS];
    timing.analytic = of[FEATURE_SPAN] + 100 * of[FEATURE_TEAMS];
    return timing;
}

static Split made_up_split(int kernel_count)
{
    Timings timings = {0};
    for (int kernel = 0; kernel < kernel_count; kernel++)
        for (int size = 0; size < 4; size++)
            for (int threads = 1; threads <= 2; threads++)
                VEC_PUSH(&arena, timings, made_up_timing(kernel, size, threads));
    const FamilySet held_out = usually_held_out();
    return split_timings(&arena, &timings, &held_out, 1);
}

static void ignore_progress(void *closure, double share)
{
    (void)closure, (void)share;
}

static Model trained(const Split *split, uint64_t seed)
{
    Model model = {.machine = "a \"made-up\" # machine", .threads = 2};
    fit_network(&arena, split, seed, ignore_progress, NULL, &model);
    return model;
}

static const char *text_of(const Model *model)
{
    Text text = text_new(&arena);
    model_file_write(&text, model, "two lines\nof remarks");
    return text.bytes;
}

START_TEST(the_split_keeps_kernels_and_families_whole)
{
    const Split split = made_up_split(125);
    ck_assert_double_eq_tol((double)split.training.count / 8, 72, 2.5);
    ck_assert_double_eq_tol((double)split.validation.count / 8, 8, 2.5);
    ck_assert_double_eq_tol((double)split.test.count / 8, 20, 2.5);
    ck_assert_uint_eq(split.held_out.count / 8, 25);
    const Timings *parts[] = {&split.training, &split.validation, &split.test, &split.held_out};
    const Timings *part_of_kernel[125] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        FOR_EACH(const Timing, timing, *parts[i]) {
            ck_assert((timing->family == FAMILY_dslash) == (parts[i] == &split.held_out));
            ck_assert(!part_of_kernel[timing->kernel] ||
                      part_of_kernel[timing->kernel] == parts[i]);
            part_of_kernel[timing->kernel] = parts[i];
        }
}
END_TEST

START_TEST(a_seed_fixes_the_weights_and_unseen_times_do_not_move_them)
{
    const Split split = made_up_split(5);
    const Model first = trained(&split, 1);
    FOR_EACH(Timing, timing, split.held_out)
        timing->seconds *= 10;
    FOR_EACH(Timing, timing, split.test)
        timing->seconds *= 10;
    const Model again = trained(&split, 1), other = trained(&split, 2);
    ck_assert(strcmp(text_of(&first), text_of(&again)) == 0);
    ck_assert(strcmp(text_of(&first), text_of(&other)) != 0);
}
END_TEST

static Score score_of(const Model *model, const Timings *timings)
{
    return score_predictions(timings, predict_timings(&arena, model, timings));
}

START_TEST(the_network_learns_what_no_line_fits)
{
    const Split split = made_up_split(30);
    const Model network = trained(&split, 1);
    Model linear = {0};
    fit_linear(&arena, &split, &linear);
    const Score curved = score_of(&network, &split.held_out),
                straight = score_of(&linear, &split.held_out);
    ck_assert_double_lt(curved.mean_error, 0.1);
    ck_assert_double_lt(curved.regret, 1.02);
    ck_assert_double_lt(curved.mean_error, straight.mean_error);
}
END_TEST

START_TEST(the_linear_model_finds_a_power_law)
{
    const Split split = made_up_split(30);
    const Timings *parts[] = {&split.training, &split.held_out};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        FOR_EACH(Timing, timing, *parts[i])
            timing->seconds =
                unit_of_time(&timing->features) * pow(timing->features.of[FEATURE_WORK], 0.25);
    Model model = {0};
    fit_linear(&arena, &split, &model);
    ck_assert_double_lt(score_of(&model, &split.held_out).mean_error, 0.01);
}
END_TEST

START_TEST(a_model_knows_its_range)
{
    const Split split = made_up_split(30);
    Model model = {0};
    fit_linear(&arena, &split, &model);
    Timing timing = made_up_timing(3, 2, 2);
    ck_assert(model_covers(&model, &timing.features));
    timing.features.of[FEATURE_GUESSED_LOOPS] = 1;
    ck_assert(!model_covers(&model, &timing.features));
    timing = made_up_timing(3, 5, 2);
    ck_assert(!model_covers(&model, &timing.features));
}
END_TEST

START_TEST(a_file_gives_the_same_model_back)
{
    const Split split = made_up_split(5);
    const Model model = trained(&split, 1);
    const char *text = text_of(&model);
    Context *context = context_new(&arena);
    const Model *read =
        model_file_parse(context, source_add(&context->sources, "model", text, strlen(text)));
    ck_assert_msg(read != NULL, "%s", context->diags.text.bytes);
    ck_assert_str_eq(read->machine, model.machine);
    ck_assert_double_eq(score_of(read, &split.held_out).rmse,
                        score_of(&model, &split.held_out).rmse);
}
END_TEST

START_TEST(scores_follow_their_definitions)
{
    Timing items[] = {{.sizes = {1}, .seconds = 1},
                      {.sizes = {1}, .seconds = 2},
                      {.sizes = {2}, .seconds = 4},
                      {.sizes = {2}, .seconds = 8},
                      {.sizes = {2}, .seconds = 5}};
    const Score score = score_predictions(&(Timings){items, 5, 5}, (double[]){3, 1, 3, 8, 7});
    ck_assert_double_eq_tol(score.rmse, sqrt((4 + 1 + 1 + 0 + 4) / 5.0), 1e-12);
    ck_assert_double_eq_tol(score.mean_error, (2 + 0.5 + 0.25 + 0 + 0.4) / 5, 1e-12);
    ck_assert_double_eq_tol(score.median_error, 0.4, 1e-12);
    ck_assert_double_eq(score.regret, 1.5);
    ck_assert_double_eq(score.worst_regret, 2);
}
END_TEST

START_TEST(sizes_stay_symbols_until_they_are_given)
{
    const Atom atom = {.id = 1, .text = "n"};
    const Symbolic *n = symbolic_size(&arena, poly_offset(&arena, poly_atom(&arena, &atom), -2));
    const Symbolic *inner =
        symbolic_sum(&arena, symbolic_sum(&arena, n, symbolic_number(&arena, 1)), n);
    const Symbolic *all = symbolic_quotient(
        &arena,
        symbolic_product(&arena, symbolic_ceiling(&arena, symbolic_scaled(&arena, n, 0.5)), inner),
        n);
    Text text = text_new(&arena);
    symbolic_print(&text, all);
    ck_assert_str_eq(text.bytes, "ceil(0.5 * (n - 2)) * (2 * (n - 2) + 1) / (n - 2)");
    ck_assert_double_eq(symbolic_value(all, &(Sizes){0, &(NamedSize){"n", 7}, 1}), 3 * 11 / 5.0);
    ck_assert_double_eq(symbolic_value(all, &(Sizes){.unknown = 4}), 2 * 9 / 4.0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("model");
    TCase *tests = tcase_create("model");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_loop_test(tests, gradients_agree_with_finite_differences, 0, COUNT_OF(shapes));
    tcase_add_test(tests, the_split_keeps_kernels_and_families_whole);
    tcase_add_test(tests, a_seed_fixes_the_weights_and_unseen_times_do_not_move_them);
    tcase_add_test(tests, the_network_learns_what_no_line_fits);
    tcase_add_test(tests, the_linear_model_finds_a_power_law);
    tcase_add_test(tests, a_model_knows_its_range);
    tcase_add_test(tests, a_file_gives_the_same_model_back);
    tcase_add_test(tests, scores_follow_their_definitions);
    tcase_add_test(tests, sizes_stay_symbols_until_they_are_given);
    suite_add_tcase(suite, tests);
    return suite;
}
