#include "emitter/search.h"

#include "support/algorithms/random.h"

#include <math.h>
#include <string.h>

const SearchOptions default_search_options = {
    .seed = 1,
    .population = 16,
    .generations = 16,
    .crossover_rate = 0.9,
    .mutation_rate = 0.05,
    .enumeration_limit = 64,
    .climbs = true,
};

/* Each step of a climb measures the whole genome, so only this many genes take part. */
enum { MAX_CLIMBED_GENES = 128 };

typedef struct {
    Gene *genome;
    double time;
} Individual;

typedef struct {
    Arena *arena;
    const SearchProblem *problem;
    const SearchOptions *options;
    Random random;
    Text *trace;
} Search;

static Individual new_individual(const Search *search)
{
    return (Individual){ARENA_ARRAY(search->arena, Gene, search->problem->gene_count), 0};
}

static void measure(const Search *search, Individual *individual)
{
    individual->time = search->problem->measure(search->problem->closure, individual->genome);
}

static void foresee(const Search *search, const Individual *individuals, size_t count)
{
    if (!search->problem->foresee)
        return;
    Arena scratch = {0};
    const Gene **genomes = ARENA_ARRAY(&scratch, const Gene *, count);
    for (size_t i = 0; i < count; i++)
        genomes[i] = individuals[i].genome;
    search->problem->foresee(search->problem->closure, genomes, count);
    arena_free(&scratch);
}

static void measure_all(const Search *search, Individual *individuals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        foresee(search, individuals + i, count - i);
        measure(search, &individuals[i]);
    }
}

static void copy(const Search *search, Individual *to, const Individual *from)
{
    memcpy(to->genome, from->genome, search->problem->gene_count * sizeof(Gene));
    to->time = from->time;
}

static void trace_best(const Search *search, const Individual *best)
{
    text_add(search->trace, "best ");
    for (size_t i = 0; i < search->problem->gene_count; i++)
        text_format(search->trace, "%d", best->genome[i]);
    text_format(search->trace, ", time %.4g\n", best->time);
}

/* Counts up in mixed radix; false after the last genome. */
static bool next_genome(const SearchProblem *problem, Gene *genome)
{
    for (size_t i = 0; i < problem->gene_count; i++) {
        if (++genome[i] < problem->option_counts[i])
            return true;
        genome[i] = 0;
    }
    return false;
}

static const Gene *enumerate(const Search *search, double size)
{
    Individual best = new_individual(search), trial = new_individual(search);
    measure(search, &best);
    while (next_genome(search->problem, trial.genome)) {
        measure(search, &trial);
        if (trial.time < best.time)
            copy(search, &best, &trial);
    }
    if (search->trace) {
        text_format(search->trace, "    generation 0 holds all %.0f genomes: ", size);
        trace_best(search, &best);
    }
    return best.genome;
}

static Route usual_route(const Search *search)
{
    const size_t count = search->problem->gene_count;
    Route route = {0};
    for (size_t i = count < MAX_CLIMBED_GENES ? count : MAX_CLIMBED_GENES; i-- > 0;)
        for (Gene option = 0; option < search->problem->option_counts[i]; option++)
            VEC_PUSH(search->arena, route, (Mutation){i, option});
    return route;
}

/* Most steps fail, so the later ones will probably start from this genome too. */
static void foresee_steps(const Search *search, const Gene *genome, const Mutation *steps,
                          size_t count)
{
    if (!search->problem->foresee)
        return;
    Arena scratch = {0};
    Individual *neighbours = ARENA_ARRAY(&scratch, Individual, count);
    for (size_t i = 0; i < count; i++) {
        neighbours[i].genome =
            arena_copy(&scratch, genome, search->problem->gene_count * sizeof(Gene));
        neighbours[i].genome[steps[i].gene] = steps[i].option;
    }
    foresee(search, neighbours, count);
    arena_free(&scratch);
}

/* Keeps each step of the route that saves time. Selection by the square root of time is gentle, and
 * would take many generations to settle details that matter little. */
static void climb(const Search *search, Individual *individual)
{
    if (!search->options->climbs)
        return;
    const Route route = search->problem->route ? *search->problem->route : usual_route(search);
    for (size_t i = 0; i < route.count; i++) {
        const Mutation step = route.items[i];
        const Gene old_option = individual->genome[step.gene];
        const double old_time = individual->time;
        foresee_steps(search, individual->genome, route.items + i, route.count - i);
        individual->genome[step.gene] = step.option;
        measure(search, individual);
        if (individual->time >= old_time * (1 - search->options->least_gain)) {
            individual->genome[step.gene] = old_option;
            individual->time = old_time;
        }
    }
}

/* The root keeps one very good individual from crowding out all the others at once. */
static double fitness(const Individual *individual)
{
    return 1 / sqrt(individual->time);
}

static const Individual *spin_roulette(Search *search, const Individual *population,
                                       double total_fitness)
{
    if (total_fitness == 0)
        return &population[random_below(&search->random, (size_t)search->options->population)];
    double ball = random_fraction(&search->random) * total_fitness;
    int chosen = 0;
    for (; chosen < search->options->population - 1; chosen++) {
        ball -= fitness(&population[chosen]);
        if (ball < 0)
            break;
    }
    return &population[chosen];
}

static Gene random_option(Search *search, size_t gene)
{
    return (Gene)random_below(&search->random, search->problem->option_counts[gene]);
}

static void breed(Search *search, const Individual *mother, const Individual *father,
                  Individual *child)
{
    const size_t count = search->problem->gene_count;
    const bool crosses = random_fraction(&search->random) < search->options->crossover_rate;
    const size_t cut = crosses ? random_below(&search->random, count) : count;
    for (size_t i = 0; i < count; i++) {
        const bool mutates = random_fraction(&search->random) < search->options->mutation_rate;
        child->genome[i] =
            mutates ? random_option(search, i) : (i < cut ? mother : father)->genome[i];
    }
}

static Individual *new_population(const Search *search)
{
    Individual *population =
        ARENA_ARRAY(search->arena, Individual, (size_t)search->options->population);
    for (int i = 0; i < search->options->population; i++)
        population[i] = new_individual(search);
    return population;
}

/* The climb has tried every single change, so these are of two genes. */
static void start_near(Search *search, Individual *population)
{
    measure(search, &population[0]);
    climb(search, &population[0]);
    for (int i = 1; i < search->options->population; i++) {
        copy(search, &population[i], &population[0]);
        for (int changes = 0; changes < 2; changes++) {
            const size_t gene = random_below(&search->random, search->problem->gene_count);
            population[i].genome[gene] = random_option(search, gene);
        }
    }
    measure_all(search, population + 1, (size_t)search->options->population - 1);
}

/* Unless the start is random, the result is never worse than option 0 throughout. */
static Individual *first_generation(Search *search)
{
    Individual *population = new_population(search);
    if (search->options->start == START_NEAR) {
        start_near(search, population);
        return population;
    }
    for (int i = search->options->start == START_MIXED; i < search->options->population; i++)
        for (size_t gene = 0; gene < search->problem->gene_count; gene++)
            population[i].genome[gene] = random_option(search, gene);
    measure_all(search, population, (size_t)search->options->population);
    climb(search, &population[0]);
    return population;
}

static const Gene *evolve(Search *search)
{
    const int size = search->options->population;
    Individual *parents = first_generation(search), *children = new_population(search);
    for (int generation = 0;; generation++) {
        Individual *elite = &parents[0];
        double total_fitness = 0;
        for (int i = 0; i < size; i++) {
            elite = parents[i].time < elite->time ? &parents[i] : elite;
            total_fitness += fitness(&parents[i]);
        }
        if (generation == search->options->generations)
            climb(search, elite);
        if (search->trace) {
            text_format(search->trace, "    generation %d: mean fitness %.3f of the elite's, ",
                        generation, total_fitness / size / fitness(elite));
            trace_best(search, elite);
        }
        if (generation == search->options->generations)
            return elite->genome;

        copy(search, &children[0], elite);
        for (int i = 1; i < size; i++) {
            const Individual *mother = spin_roulette(search, parents, total_fitness);
            breed(search, mother, spin_roulette(search, parents, total_fitness), &children[i]);
        }
        measure_all(search, children + 1, (size_t)size - 1);
        Individual *const retired = parents;
        parents = children;
        children = retired;
    }
}

const Gene *search_best(Arena *arena, const SearchProblem *problem, const SearchOptions *options,
                        Text *trace)
{
    Search search = {arena, problem, options, {options->seed}, trace};
    double size = 1;
    for (size_t i = 0; i < problem->gene_count; i++)
        size *= problem->option_counts[i];
    return size <= options->enumeration_limit ? enumerate(&search, size) : evolve(&search);
}
