#include "emitter/cost.h"
#include "emitter/placement.h"
#include "support/algorithms/random.h"
#include "tests/unit/parser_fixture.h"

#include <math.h>
#include <string.h>

static const Sites *sites_of(const char *text)
{
    const Unit *unit = read_program(text, NULL);
    Analysis *analysis = find_loops(unit, &(AnalysisOptions){.may_reorder_floats = true});
    find_calls(&arena, &analysis, 1);
    collect_accesses(analysis);
    find_dependences(analysis);
    Catalogue catalogue = {0};
    ck_assert(catalogue_load(context, &(StringVec){0}, &catalogue));
    static RestructureOptions restructuring;
    restructuring = (RestructureOptions){DEFAULT_MACHINE, .moves = 0};
    return offer_options(analysis, match_nests(analysis, &catalogue), DEFAULT_MIN_WORK,
                         &restructuring, NULL);
}

/* One parallel loop round several nests, so that every site's best option depends on the others'.
 */
static const char *interacting_sites(Random *random)
{
    static const int sizes[] = {2, 3, 5, 12, 64, 700, 40000};
    Text text = text_new(&arena);
    text_format(&text,
                "double a[64][40000][700], b[700][700], c[64][700][700];\n"
                "void f(void) {\nfor (int t = 0; t < %d; t++) {\n",
                sizes[random_below(random, 5)]);
    for (int nest = 0; nest < 7; nest++) {
        const int rows = sizes[random_below(random, 7)], columns = sizes[random_below(random, 6)];
        if (random_below(random, 8))
            text_format(
                &text,
                "for (int i = 0; i < %d; i++) for (int j = 0; j < %d; j++) a[t][i][j] *= 3;\n",
                rows, columns);
        else
            text_format(&text,
                        "for (int i = 0; i < %d; i++) for (int k = 0; k < 64; k++) for (int j = 0; "
                        "j < 64; j++)"
                        " c[t][i][j] += b[i][k] * b[k][j];\n",
                        columns);
    }
    text_add(&text, "}\n}\n");
    return text.bytes;
}

static const Plan *plan_for(const Sites *sites, const SearchOptions *options, Text *trace)
{
    Plan *plan = plan_new(sites, trace);
    choose_plans(sites->analysis->world, &(Plans){&plan, 1, 1}, options);
    return plan;
}

static double time_of(const Plan *plan)
{
    const Sites *sites = plan->sites;
    return predict_time(cost_model_new(&arena, sites, sites->all.items[0], sites->all.count,
                                       &sites->site_of_loop, NULL),
                        plan->choices);
}

START_TEST(finds_the_plan_that_exhaustive_search_finds)
{
    SearchOptions exhaustive = default_search_options;
    exhaustive.enumeration_limit = INFINITY;
    Random random = {7};
    int evolved = 0, outer = 0, inner = 0;
    for (int trial = 0; trial < 60; trial++) {
        const Sites *sites = sites_of(interacting_sites(&random));
        Text trace = text_new(&arena);
        const Plan *found = plan_for(sites, &default_search_options, &trace),
                   *best = plan_for(sites, &exhaustive, NULL);
        ck_assert_double_eq(time_of(found), time_of(best));
        for (size_t i = 0; i < sites->all.count; i++)
            ck_assert_ptr_eq(found->choices[i].option, best->choices[i].option);
        if (strstr(trace.bytes, "generation 1:")) {
            evolved++;
            ++*(option_uses_threads(found->choices[0].option) ? &outer : &inner);
        }
    }
    ck_assert_int_ge(evolved, 20);
    ck_assert_int_ge(outer, 3);
    ck_assert_int_ge(inner, 3);
}
END_TEST

enum { GENES = 12 };

/* Each gene that differs from its place modulo 3 doubles the time. */
static double count_mismatches(void *closure, const Gene *genome)
{
    ++*(int *)closure;
    double time = 1;
    for (int i = 0; i < GENES; i++)
        time *= genome[i] == i % 3 ? 1 : 2;
    return time;
}

START_TEST(evolution_alone_finds_the_best_and_repeats_itself)
{
    Gene option_counts[GENES];
    memset(option_counts, 3, sizeof option_counts);
    int measurements = 0;
    const SearchProblem problem = {GENES, option_counts, count_mismatches,
                                   .closure = &measurements};
    SearchOptions options = default_search_options;
    options.climbs = false;
    options.generations = 150;
    Text first = text_new(&arena), second = text_new(&arena);
    ck_assert_double_eq(
        count_mismatches(&measurements, search_best(&arena, &problem, &options, &first)), 1);
    ck_assert_int_lt(measurements, 2500); /* of 531441 genomes */
    search_best(&arena, &problem, &options, &second);
    ck_assert_str_eq(first.bytes, second.bytes);
}
END_TEST

/* As a measured search sees it: a time for each genome, and a count of those that are new. */
typedef struct {
    double (*time)(const Gene *genome);
    bool is_seen[1 << GENES], is_foreseen[1 << GENES];
    int trial_count, surprise_count;
    const Route *route;
} Landscape;

static unsigned number_of(const Gene *genome)
{
    unsigned number = 0;
    for (int i = 0; i < GENES; i++)
        number |= (unsigned)genome[i] << i;
    return number;
}

static double try_genome(void *closure, const Gene *genome)
{
    Landscape *landscape = closure;
    const unsigned number = number_of(genome);
    landscape->trial_count += !landscape->is_seen[number];
    landscape->surprise_count += !landscape->is_seen[number] && !landscape->is_foreseen[number];
    landscape->is_seen[number] = true;
    return landscape->time(genome);
}

static void foresee_genomes(void *closure, const Gene *const *genomes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((Landscape *)closure)->is_foreseen[number_of(genomes[i])] = true;
}

static unsigned explore(Landscape *landscape, SearchOptions options)
{
    Gene option_counts[GENES];
    memset(option_counts, 2, sizeof option_counts);
    options.crossover_rate = 0.9;
    options.mutation_rate = 0.05;
    return number_of(search_best(&arena,
                                 &(SearchProblem){GENES, option_counts, try_genome, landscape,
                                                  foresee_genomes, landscape->route},
                                 &options, NULL));
}

enum { OPTIMUM = 0x925 };

/* Loops that do not interact: the times add up. */
static double separate_loops(const Gene *genome)
{
    double time = 0;
    for (int i = 0; i < GENES; i++)
        time += genome[i] == (OPTIMUM >> i & 1) ? 1 : 3;
    return time;
}

START_TEST(a_near_start_needs_a_tenth_of_the_trials)
{
    static Landscape near = {.time = separate_loops}, classic = {.time = separate_loops};
    ck_assert_uint_eq(
        explore(&near, (SearchOptions){.population = 2, .climbs = true, .start = START_NEAR}),
        OPTIMUM);
    ck_assert_uint_eq(explore(&classic, (SearchOptions){1, 30, 60, .start = START_RANDOM}),
                      OPTIMUM);
    ck_assert_int_le(10 * near.trial_count, classic.trial_count);
    ck_assert_int_eq(near.surprise_count, 1); /* the start itself */
    ck_assert_int_eq(classic.surprise_count, 0);
}
END_TEST

/* Two genes gain together, though each loses alone, so no climb gets there. */
static double deceptive_pair(const Gene *genome)
{
    return separate_loops(genome) + (genome[1] && genome[3] ? -10 : 0);
}

START_TEST(evolution_crosses_a_valley)
{
    static Landscape landscape = {.time = deceptive_pair};
    for (uint64_t seed = 1; seed <= 10; seed++)
        ck_assert_uint_eq(explore(&landscape, (SearchOptions){seed, 30, 100, .climbs = true,
                                                              .start = START_NEAR}),
                          OPTIMUM | 0xA);
}
END_TEST

/* Three quarters of the genomes give wrong results, the fastest among them. */
static double minefield(const Gene *genome)
{
    return genome[0] || genome[1] ? INFINITY : separate_loops(genome);
}

static double wasteland(const Gene *genome)
{
    return number_of(genome) == 3 ? 1 : INFINITY;
}

START_TEST(failures_have_no_fitness)
{
    static Landscape mined = {.time = minefield}, waste = {.time = wasteland};
    for (uint64_t seed = 1; seed <= 10; seed++)
        ck_assert_uint_eq(explore(&mined, (SearchOptions){seed, 20, 100, .start = START_RANDOM}),
                          OPTIMUM & ~1U);
    ck_assert_uint_eq(explore(&waste, (SearchOptions){1, 60, 600, .start = START_RANDOM}), 3);
}
END_TEST

static double one_gain_in_noise(const Gene *genome)
{
    return (genome[5] ? 1 : 2) - 0.000001 * number_of(genome);
}

START_TEST(a_climb_passes_over_noise)
{
    static Landscape landscape = {.time = one_gain_in_noise};
    const SearchOptions options = {
        .population = 1, .climbs = true, .least_gain = 0.02, .start = START_NEAR};
    ck_assert_uint_eq(explore(&landscape, options), 1 << 5);
}
END_TEST

START_TEST(a_climb_keeps_to_its_route)
{
    static Mutation steps[] = {{0, 1}, {1, 1}, {5, 1}};
    static const Route route = {steps, COUNT_OF(steps), 0};
    static Landscape landscape = {.time = separate_loops, .route = &route};
    const SearchOptions options = {.population = 1, .climbs = true, .start = START_NEAR};
    ck_assert_uint_eq(explore(&landscape, options), OPTIMUM & (1 << 0 | 1 << 1 | 1 << 5));
    ck_assert(landscape.is_seen[1] && landscape.is_seen[1 | 1 << 1] && !landscape.is_seen[1 << 5]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("search");
    TCase *tests = tcase_create("search");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, finds_the_plan_that_exhaustive_search_finds);
    tcase_add_test(tests, evolution_alone_finds_the_best_and_repeats_itself);
    tcase_add_test(tests, a_near_start_needs_a_tenth_of_the_trials);
    tcase_add_test(tests, evolution_crosses_a_valley);
    tcase_add_test(tests, failures_have_no_fitness);
    tcase_add_test(tests, a_climb_passes_over_noise);
    tcase_add_test(tests, a_climb_keeps_to_its_route);
    suite_add_tcase(suite, tests);
    return suite;
}
