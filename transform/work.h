/* work.h - How much work does a nest do? */
#ifndef TRANSFORM_WORK_H
#define TRANSFORM_WORK_H

#include "analysis/memory/guard.h"

/* A loop makes about scale * symbolic iterations each time that it runs. */
typedef struct {
    double scale;
    const Poly *symbolic; /* NULL if the number is known now, or cannot be known before the nest */
    bool is_guess;        /* the data decide */
} Trips;

Trips count_trips(Arena *arena, const Range *range);

/* Do the bounds of an inner loop move with this loop's index? */
bool is_triangular(const Range *range);

/* The leading term of a count of operations: `unit` times the product of the factors. */
typedef struct {
    double unit;
    int count;
    const Poly *factors[MAX_DEGREE];
} Amount;

/* In terms that the guard could admit; with no more checks, unless `may_add_checks`. */
Amount estimate_work(const Range *range, bool may_add_checks, const Guard *guard);

/* To two digits, which is all that an estimate needs. */
double rounded_up(double value);

/* The work is at least the cost. Only a matter of speed. */
typedef struct {
    Amount work, cost;
    bool is_per_thread; /* the cost */
} Margin;

/* The product of the factors is at least `least`. With no factors there is nothing to check. */
typedef struct {
    VEC(const Poly *) factors;
    double least;
} Threshold;

/* The test that a nest does at least `min_work` operations; false if it plainly does not. Reading a
 * bound early may need more checks in the guard. */
bool find_threshold(const Range *range, double min_work, bool may_add_checks, Guard *guard,
                    Threshold *threshold);

/* What is not negative when the threshold is met; NULL unless all its factors are the same. */
const Poly *threshold_margin(Arena *arena, const Threshold *threshold);

const char *threshold_text(Arena *arena, const Threshold *threshold);

#endif
