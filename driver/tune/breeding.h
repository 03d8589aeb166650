/* breeding.h - The emitter's genetic algorithm, on measured time. What it finds is in the ledger.
 */
#ifndef DRIVER_TUNE_BREEDING_H
#define DRIVER_TUNE_BREEDING_H

#include "driver/tune/ledger.h"

/* Profiles, and then searches the hot loops from the default plan, which `usual` has. */
void search_hot_loops(Ledger *ledger, const Program *usual);

/* The method that ours is measured against: one bit for each loop and a random start, with as many
 * genomes and generations as there are loops, up to 60. */
void search_classically(Ledger *ledger, const Program *usual);

#endif
