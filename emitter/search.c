#include "emitter/search.h"

#include "support/random.h"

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

/* Gives each gene in turn, from the last, its best option. Selection by the square root of time is
 * gentle, and would take many generations to settle details that matter little. */
static void climb(const Search *search, Individual *individual)
{
    const size_t count = search->problem->gene_count;
    for (size_t i = count < MAX_CLIMBED_GENES ? count : MAX_CLIMBED_GENES;
         search->options->climbs && i-- > 0;)
        for (Gene option = 0; option < search->problem->option_counts[i]; option++) {
            const Gene old_option = individual->genome[i];
            const double old_time = individual->time;
            individual->genome[i] = option;
            measure(search, individual);
            if (individual->time >= old_time) {
                individual->genome[i] = old_option;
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
    measure(search, child);
}

static Individual *new_population(const Search *search)
{
    Individual *population =
        ARENA_ARRAY(search->arena, Individual, (size_t)search->options->population);
    for (int i = 0; i < search->options->population; i++)
        population[i] = new_individual(search);
    return population;
}

/* Individual 0 starts from option 0 throughout, so the result is never worse than that. */
static Individual *first_generation(Search *search)
{
    Individual *population = new_population(search);
    for (int i = 0; i < search->options->population; i++) {
        for (size_t gene = 0; i > 0 && gene < search->problem->gene_count; gene++)
            population[i].genome[gene] = random_option(search, gene);
        measure(search, &population[i]);
    }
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
