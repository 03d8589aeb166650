/* directives.h - Offers threads and SIMD for a loop whose iterations are independent.
 * The proof says that they may run at once. Here we add what OpenMP itself needs. */
#ifndef TRANSFORM_DIRECTIVES_H
#define TRANSFORM_DIRECTIVES_H

#include "transform/site.h"

void offer_directives(const Sites *sites, Site *site);

/* For a loop that is not parallel itself, but has a proof for a pipeline. */
void offer_pipeline(const Sites *sites, Site *site);

/* Fills in an option that has its kind and proof. `shared` is the loop whose iterations the threads
 * share out. Gives the reason why it cannot be had, or NULL. */
const char *prepare_threads(const Sites *sites, const Site *site, const Range *shared,
                            Option *option);

/* Threads over the pairs of a loop that has a `collapsed` proof. */
bool prepare_collapsed(const Sites *sites, const Site *site, Option *option);

/* Whatever the form of the nest. Each gives NULL if there is no reason. */
const char *why_no_threads_in(const Analysis *analysis, const Loop *loop);
const char *why_no_loop_pragmas(const Unit *unit);

/* Threads over the loop itself, on the terms of `option->proof`. Gives the reason if it fails. */
const char *prepare_plain_threads(const Sites *sites, Site *site, Option *option);

#endif
