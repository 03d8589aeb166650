/* running.h - Loops whose iterations share nothing but a running sum, or a table of them.
 *     s += a[i]; out[i] = s;            a scan, as is b[i] = b[i - 1] + a[i]
 *     if (keep(i)) out[n++] = a[i];     a filter, as with *out++ or v->items[v->count++]
 *     out[next[key(i)]++] = a[i];       a scatter, the heart of a counting sort
 *     count[key(i)]++;                  a histogram
 * What an iteration adds does not depend on the sum. So a first pass, which is the body with all
 * else left out, can add up each block of iterations on its own. That tells each block where its
 * sums start, and in a second pass the blocks run the whole body at once. A histogram needs only
 * the first. */
#ifndef ANALYSIS_RUNNING_RUNNING_H
#define ANALYSIS_RUNNING_RUNNING_H

#include "analysis/proof.h"

typedef enum { RUNNING_SCAN, RUNNING_FILTER, RUNNING_SCATTER, RUNNING_HISTOGRAM } RunningKind;

/* An element that a cursor picks, as `out[n++]`. No other iteration gets the same one. */
typedef struct {
    const Node *element;
    const Node *array; /* that it lies in; the cursor itself, if that is a pointer */
    bool is_sure;      /* each update comes with it, so after one a check may evaluate `array` */
    int64_t offset;    /* of its subscript from the cursor's value before the update */
    const Node *scale; /* that both are multiplied by, as in `xyz[3 * at + 1]`; or NULL */
    int64_t width;     /* elements for each position; 0 if that is not a fixed number */
} CursorSlot;

/* What the slots of one key are counted from. */
typedef enum {
    ORIGIN_NONE,
    ORIGIN_TABLE, /* out[start[k] + used[k]++] */
    ORIGIN_PITCH, /* out[k * room + used[k]++] */
    ORIGIN_ROW,   /* out[k][used[k]++] */
} OriginKind;

typedef struct {
    OriginKind kind;
    const Node *node; /* `start[k]`, or `room` */
} Origin;

typedef struct RunningSum RunningSum;

struct RunningSum {
    RunningKind kind;
    const Node *update; /* the assignment, ++ or -- that changes the sum */
    const Node *total;  /* what it changes */

    /* The sum is one of these four. */
    const Symbol *variable;
    const Node *cell;     /* `v->count`: a filter's count that lies in memory */
    const Node *previous; /* `b[i - 1]`, which the last iteration wrote */
    const Node *entry;    /* `next[key]`, of which `total` may be a field */

    const Place *first_previous; /* what `previous` is in the first iteration */
    VEC(const Node *) mentions;  /* the lvalues that are the same as `total`, if in memory */

    /* Of a cursor, which is a sum that moves by one. */
    int step;
    VEC(CursorSlot) slots;
    Origin origin;
    VEC(const Node *) origin_reads; /* each `start[k]` */
    bool is_read_elsewhere;         /* a cell, outside the block of its update */
    bool fills_slots;
    bool is_narrow;      /* its value passes through a type of 32 bits */
    TokenRange key_uses; /* the statements from its first use of the key to its last */

    /* Another update of the same table, as in `degree[from]++; degree[to]++;`. The first of the
     * list holds the slots of all, and only there are the fields below set. */
    const RunningSum *next;

    Map first_pass;   /* the nodes of the loop that it runs, other than updates */
    bool is_in_place; /* the loop writes an array that the first pass reads */

    Proof *proof; /* that the blocks are independent once they know their sums */
    /* More checks, which only the first pass makes possible. They speak of the extremes below. */
    Guard late_guard;
    const char *why_not; /* if it has the shape, but no proof */
};

#define FOR_EACH_UPDATE(each, sum) \
    for (const RunningSum *each = (sum); (each); (each) = (each)->next)

/* How the late checks name the least and greatest key, and value of a cursor. */
#define TALLY_NAME "c2omp_found"
/* Those of a filter name its cursor's first value, and how many elements it keeps. */
#define FILTER_START "c2omp_first"
#define FILTER_KEPT "c2omp_kept"

static inline bool is_pointer_cursor(const RunningSum *sum)
{
    return sum->total->type->kind == TYPE_POINTER;
}

/* Is it a filter whose first pass counts what all blocks keep, even the last? */
static inline bool counts_all_first(const RunningSum *sum)
{
    return sum->kind == RUNNING_FILTER &&
           (sum->cell || is_pointer_cursor(sum) || sum->late_guard.checks.count);
}

/* NULL if the loop has no such sum. */
const RunningSum *find_running_sum(Analysis *analysis, const Loop *loop);

/* The expression statement or declarator that holds the node. */
const Node *step_holding(const Node *node);

#endif
