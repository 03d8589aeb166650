#include "driver/tune/breeding.h"

#include "driver/tune/genes.h"
#include "driver/tune/speculation.h"

#include <math.h>

enum { POPULATION = 8, GENERATIONS = 3, MOST_CLASSIC = 60 };

/* A smaller gain in one trial is as likely noise. */
static const double LEAST_GAIN = 0.02;

typedef struct {
    Ledger *ledger;
    const Genes *genes;
} Breeder;

/* When a trial has to be made, the next ones fill the other jobs. */
static void foresee(void *closure, const Gene *const *genomes, size_t count)
{
    const Breeder *breeder = closure;
    Ledger *ledger = breeder->ledger;
    const size_t jobs = (size_t)ledger->lab->options->jobs;
    PlanTrials batch = {0};
    for (size_t i = 0; i < count && batch.count < jobs && !ledger_is_closed(ledger); i++) {
        const Pins pins = express_genome(breeder->genes, genomes[i]);
        ledger_enlist(ledger, &batch, ledger_enter(ledger, &pins));
        if (!batch.count)
            return;
    }
    ledger_measure(ledger, &batch);
}

/* Once the ledger is closed, the search runs out in no time. */
static double measure(void *closure, const Gene *genome)
{
    const Breeder *breeder = closure;
    if (ledger_is_closed(breeder->ledger))
        return INFINITY;
    const Pins pins = express_genome(breeder->genes, genome);
    PlanTrial *trial = ledger_enter(breeder->ledger, &pins);
    ledger_measure(breeder->ledger, &(PlanTrials){&trial, 1, 1});
    return trial ? trial->seconds : INFINITY;
}

static void breed(Ledger *ledger, const Genes *genes, const Route *route, SearchOptions search)
{
    const TrialOptions *options = ledger->lab->options;
    Arena *arena = ledger->lab->arena;
    if (!genes->loci.count)
        return;
    search.seed = (uint64_t)options->seed;
    search.population = options->population ? (int)options->population : search.population;
    search.generations = options->generations ? (int)options->generations : search.generations;
    search.crossover_rate = options->crossover_rate;
    search.mutation_rate = options->mutation_rate;
    Gene *option_counts = ARENA_ARRAY(arena, Gene, genes->loci.count);
    for (size_t i = 0; i < genes->loci.count; i++)
        option_counts[i] = (Gene)genes->loci.items[i].alleles.count;
    search_best(arena,
                &(SearchProblem){genes->loci.count, option_counts, measure,
                                 &(Breeder){ledger, genes}, options->jobs > 1 ? foresee : NULL,
                                 route},
                &search, NULL);
}

/* What counts is its share of the time that the default plan leaves. */
static bool is_hot(const Ledger *ledger, const Workload *workload, const LoopUse *use)
{
    const Lab *lab = ledger->lab;
    if (!use->is_counted)
        return !outer_use(use) || is_hot(ledger, workload, outer_use(use));
    const double least =
        lab->options->hot_percent / 100 * fmin(1, ledger->baseline->seconds / lab->serial_seconds);
    return use->runs > 0 && (!workload->is_timed || use->share >= least);
}

void search_hot_loops(Ledger *ledger, const Program *usual)
{
    Lab *lab = ledger->lab;
    Workload workload;
    if (ledger_is_closed(ledger) || !profile_workload(lab, usual, &workload))
        return;
    Genes genes = {.arena = lab->arena};
    size_t hot_count = 0;
    FOR_EACH(const LoopUse, use, workload.loops) {
        if (!is_hot(ledger, &workload, use))
            continue;
        hot_count++;
        add_genes(&genes, use, lab->threads,
                  lab->options->speculates && !ledger_is_closed(ledger) &&
                      passes_speculation(lab, use));
    }
    add_joint_gene(&genes, &workload);
    lab_say(lab, "searching %zu of %zu loops, with %zu genes", hot_count, workload.loops.count,
            genes.loci.count);
    const Route route = promising_route(&genes, lab->threads);
    breed(ledger, &genes, &route,
          (SearchOptions){.population = POPULATION,
                          .generations = GENERATIONS,
                          .climbs = true,
                          .least_gain = LEAST_GAIN,
                          .start = START_NEAR});
}

void search_classically(Ledger *ledger, const Program *usual)
{
    Lab *lab = ledger->lab;
    const Pins pins = classic_pins(lab->arena, usual, lab->options->speculates);
    const Program *threaded = translate_again(lab->program, lab->arena, &pins, false);
    if (!threaded)
        return;
    const Genes genes = classic_genes(lab->arena, threaded);
    const int size = pins.count < 2              ? 2
                     : pins.count > MOST_CLASSIC ? MOST_CLASSIC
                                                 : (int)pins.count;
    lab_say(lab, "searching %zu of %zu loops, with one bit each", genes.loci.count, pins.count);
    breed(ledger, &genes, NULL,
          (SearchOptions){.population = size, .generations = size, .start = START_RANDOM});
}
