/* check.h - Is a translation right at any number of threads, and how fast is it? */
#ifndef DRIVER_VERIFY_CHECK_H
#define DRIVER_VERIFY_CHECK_H

#include "driver/trial/lab.h"
#include "driver/trial/statistics.h"

/* Warns if the user's --build makes no use of the scratch copy, and finds a clang for --races.
 * False after an error or an interruption; so are the other functions here. */
bool prepare_checks(Lab *lab);

/* One thread, two, an odd number, all cores, and far more than there are cores. */
Sample checked_thread_counts(const Lab *lab);

/* At those counts, and then for races if they can be checked. `*failure` is NULL if all is well. */
bool check_variant(Lab *lab, Variant *variant, const Run **failure);

typedef struct {
    Variant *variant;
    int threads;
    Sample seconds;     /* one for each round, unless it has failed */
    const Run *failure; /* or NULL */
} Contestant;

/* In rounds, each of which runs them all and starts with the next. A second call adds rounds. */
bool time_in_turns(Lab *lab, Contestant *contestants, size_t count);

#endif
