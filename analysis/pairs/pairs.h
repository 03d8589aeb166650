/* pairs.h - A loop over the partners of one body, as terms that may be computed in SIMD lanes.
 *     for (j = 0; j < n; j++) {
 *         if (j == i) continue;                    the first test
 *         d = x[j] - x[i];
 *         if (d * d < cut) {                       the second
 *             f[i] += pull(d);  f[j] -= pull(d);   two terms, at level 2
 *         }
 *     }
 * The loop leaves nothing but sums, and reads none of them otherwise. A partner that has passed n
 * tests is at level n, and nothing is read for it before a level at which the loop would. */
#ifndef ANALYSIS_PAIRS_PAIRS_H
#define ANALYSIS_PAIRS_PAIRS_H

#include "analysis/memory/guard.h"
#include "analysis/sampling/terms.h"
#include "analysis/sampling/trial.h"

enum { MAX_PAIR_TESTS = 3, NO_LEVEL = -1, USUAL_DIMENSIONS = 3 };

typedef struct {
    const Cell *cell;
    const Quantity *value; /* 0 for a partner of this level that adds nothing */
    int level;
} PairTerm;

typedef struct {
    const Loop *loop;
    Trial trial;
    const Symbol *dimensions; /* that inner loops count to, and that must be the usual; or NULL */
    Quantity *tests[MAX_PAIR_TESTS];
    int test_count;
    VEC(PairTerm) terms;
    int *levels;      /* by quantity: the first that needs it */
    bool keeps_index; /* its last value may be read */
    bool has_choices; /* among its terms, or tests */
    const Poly *first, *count;
    Guard guard;
    const char *why_not; /* it cannot run in lanes; then the rest means nothing */
} Pairs;

/* NULL if the loop is something else. */
const Pairs *find_pairs(Analysis *analysis, const Loop *loop);

/* Is it another number in memory for each partner? */
static inline bool is_column(const Cell *cell)
{
    return cell && cell->place && !place_is_invariant(cell->place);
}

/* Does a term or a test need what the cell holds? */
bool is_read(const Pairs *pairs, const Cell *cell);

/* The place of a column for the partner that comes after `skipped` others. */
const Place *column_at(const Pairs *pairs, const Cell *column, int64_t skipped);

/* Is a column reached through a pointer for each partner? */
bool is_in_rows(const Cell *column);

/* Are a column's numbers neighbours? */
bool is_contiguous(const Pairs *pairs, const Cell *column);

/* memory.c. Fills in the guard; gives NULL, or why that cannot be done. */
const char *guard_pairs(const Analysis *analysis, Pairs *pairs);

#endif
