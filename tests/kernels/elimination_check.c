/* elimination_check.c - Holds kernels/elimination.c against the loops that call it, run alone.
 * Built with the same options, the two must give the same bits, also between the rows. */
#include "tests/kernels/machine.h"

#include "kernels/elimination.c" /* NOLINT(bugprone-suspicious-include) */

#include <math.h>
#include <stdio.h>

typedef HOLE_REAL Real;

enum { MAX_ROWS = 230, GAP = 3 };

/* Bits that may be combined. */
typedef enum {
    SWAPS_POINTERS = 1,   /* rather than elements */
    UPDATES_ALL_ROWS = 2, /* as Gauss and Jordan do, and all of each */
    SKIPS_ROWS = 4,
    STOPS_EARLY = 8,
    ROTATES_POINTERS = 16, /* a change of the table that the kernel cannot follow */
    HABIT_SETS = 32
} Habit;

typedef struct {
    long rows, columns;
    unsigned habits;
    Real *buffer, *row[MAX_ROWS];
    c2omp_elimination kernel;
    long put_off;
} Problem;

static size_t element_count(const Problem *p)
{
    return (size_t)(p->rows ? p->rows * (p->columns + GAP) - GAP : 0);
}

static void fill(Problem *p)
{
    unsigned state = 1;
    p->buffer = malloc(element_count(p) * sizeof(Real) + 1);
    if (!p->buffer)
        abort();
    for (size_t i = 0; i < element_count(p); i++) {
        state = state * 1664525U + 1013904223U;
        p->buffer[i] = (Real)(state >> 16) / 65537 - (Real)0.5;
    }
    for (long i = 0; i < p->rows; i++)
        p->row[i] = p->buffer + i * (p->columns + GAP);
}

static void start(Problem *p)
{
    const long first = p->habits & UPDATES_ALL_ROWS ? 0 : 1;
    if (p->habits & SWAPS_POINTERS)
        c2omp_elimination_start_table(&p->kernel, 0, p->rows - 1, first, p->columns - 1, p->row, 1);
    else
        c2omp_elimination_start_flat(&p->kernel, 0, p->rows - 1, first, p->columns - 1,
                                     p->row[0] + first, p->row[1] + first);
}

static void swap_rows(Problem *p, long k, long pivot)
{
    if (p->habits & SWAPS_POINTERS) {
        const long third = p->habits & ROTATES_POINTERS && k == 60 ? p->rows - 1 : pivot;
        Real *held = p->row[k];
        p->row[k] = p->row[pivot];
        p->row[pivot] = p->row[third];
        p->row[third] = held;
        return;
    }
    c2omp_elimination_need_row(&p->kernel, k);
    c2omp_elimination_need_row(&p->kernel, pivot);
    for (long j = 0; j < p->columns; j++) {
        const Real held = p->row[k][j];
        p->row[k][j] = p->row[pivot][j];
        p->row[pivot][j] = held;
    }
}

static void update_rows(Problem *p, long k)
{
    const long first = p->habits & UPDATES_ALL_ROWS ? 0 : k + 1;
    for (long i = first; i < p->rows; i++) {
        if (i == k || (p->habits & SKIPS_ROWS && (i * 7 + k * 3) % 61 == 0))
            continue;
        const Real factor = p->row[i][k] / p->row[k][k];
        if (c2omp_elimination_takes(&p->kernel, i, k, first, p->columns - 1)) {
            c2omp_elimination_subtract(&p->kernel, i, factor);
            p->put_off++;
        } else {
            for (long j = first; j < p->columns; j++)
                p->row[i][j] -= factor * p->row[k][j];
        }
        p->row[i][k] += factor;
    }
}

static void eliminate(Problem *p, bool uses_kernel)
{
    fill(p);
    p->kernel = c2omp_elimination_new(!!(p->habits & UPDATES_ALL_ROWS), 100000);
    for (long k = 0; k < p->rows && k < p->columns && !(p->habits & STOPS_EARLY && k == 70); k++) {
        if (uses_kernel && c2omp_elimination_is_due(&p->kernel))
            start(p);
        c2omp_elimination_next_step(&p->kernel);
        c2omp_elimination_need_column(&p->kernel, k);
        long pivot = k;
        for (long i = k + 1; i < p->rows; i++)
            if (fabs(p->row[i][k]) > fabs(p->row[pivot][k]))
                pivot = i;
        swap_rows(p, k, pivot);
        update_rows(p, k);
    }
    c2omp_elimination_finish(&p->kernel);
}

static void check(long rows, long columns, unsigned habits)
{
    Problem alone = {.rows = rows, .columns = columns, .habits = habits}, helped = alone;
    eliminate(&alone, false);
    eliminate(&helped, true);
    const bool should_put_off = rows > 3 && columns > 3 && !memory_is_out;
    if (memcmp(alone.buffer, helped.buffer, element_count(&alone) * sizeof(Real)) != 0 ||
        (should_put_off && !helped.put_off)) {
        printf("%ld x %ld with habits %u, without '%s': %s\n", rows, columns, habits,
               hidden_features, helped.put_off ? "other bits" : "nothing was put off");
        exit(EXIT_FAILURE);
    }
    free(alone.buffer);
    free(helped.buffer);
}

int main(void)
{
    static const long small[] = {0, 1, 2, 3, 9, 25};
    enum { SMALL_COUNT = sizeof small / sizeof *small };
    for (size_t machine = 0; machine < MACHINE_COUNT; machine++) {
        hidden_features = machines[machine];
        for (unsigned habits = 0; habits < HABIT_SETS; habits++) {
            if (habits & ROTATES_POINTERS && !(habits & SWAPS_POINTERS))
                continue;
            for (size_t shape = 0; shape < (size_t)SMALL_COUNT * SMALL_COUNT; shape++)
                check(small[shape / SMALL_COUNT], small[shape % SMALL_COUNT], habits);
            if (habits % 3 == machine)
                check(101 + habits, 131 - habits, habits);
        }
        check(MAX_ROWS, 53, SKIPS_ROWS);
        check(52, C2OMP_ELIMINATION_BLOCK_COLUMNS + 31, 0);
    }
    memory_is_out = true;
    check(60, 60, 0);
    return EXIT_SUCCESS;
}
