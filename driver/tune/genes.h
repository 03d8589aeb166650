/* genes.h - What a search may change, and the plan that each genome stands for.
 * Option 0 of every gene leaves the matter to the cost model, so the genome of zeros is the default
 * plan. The model also fills in round each change: a loop that gives up its threads may pass them
 * to one inside it. Many genomes therefore mean one program, which is measured once. */
#ifndef DRIVER_TUNE_GENES_H
#define DRIVER_TUNE_GENES_H

#include "driver/tune/profile.h"

/* The alleles are pins for one site, each of which sets a part of what can be pinned. */
typedef struct {
    const LoopUse *use; /* NULL for the joint gene, which is the last */
    Pins alleles;
} Locus;

typedef struct {
    Arena *arena;
    VEC(Locus) loci; /* those of one site are neighbours */
    Pins fixed;      /* of sites that have no gene */
    Pins joining;    /* of cold loops, which only the joint gene changes */
} Genes;

/* Option (and so depth, collapse, SIMD and kernel), schedule, order and tile sizes, fusion, and the
 * least work for threads. `may_be_tested` adds threads that rest on a test. */
void add_genes(Genes *genes, const LoopUse *use, int threads, bool may_be_tested);

/* Brief loops over the same arrays may gain from threads only all together, when each thread's part
 * stays in its own cache. So one gene flips the least work of them all. Call this last. */
void add_joint_gene(Genes *genes, const Workload *workload);

/* One bit for each loop that can have plain threads; all else is serial. `program` has been
 * translated by those of classic_pins(). */
Genes classic_genes(Arena *arena, const Program *program);

/* Threads on every loop, however small. */
Pins classic_pins(Arena *arena, const Program *program, bool speculates);

/* Threads on a loop that is not proved independent. */
Pin tested_pin(const Translation *file, const Site *site);

/* Every change of one gene, the most promising first. */
Route promising_route(const Genes *genes, int threads);

Pins express_genome(const Genes *genes, const Gene *genome);

#endif
