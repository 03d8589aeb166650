/* projection_check.c - Holds kernels/projection.c against the naive loops, for the type HOLE_REAL.
 * The sums come in another order, so the results need only be close. */
#include "tests/kernels/machine.h"

#include "kernels/projection.c" /* NOLINT(bugprone-suspicious-include) */

#include <math.h>
#include <stdio.h>

typedef HOLE_REAL Real;

enum { MAX_COUNT = 55 };

/* Bits that may be combined. */
typedef enum { IS_EAGER = 1, HAS_TABLES = 2, STOPS_SHORT = 4, HABIT_SETS = 8 } Habit;

typedef struct {
    long count, length;
    unsigned habits;
    Real *buffer, *vector[MAX_COUNT], *share[MAX_COUNT];
    bool has_served;
} Problem;

static Problem problem_new(long count, long length, unsigned habits)
{
    Problem p = {count, length, habits, .has_served = false};
    p.buffer = calloc((size_t)(count * (length + count)) + 1, sizeof(Real));
    if (!p.buffer)
        abort();
    for (long j = 0; j < count; j++) {
        p.share[j] = p.buffer + j * count;
        p.vector[j] = p.buffer + count * count + j * length;
        for (long i = 0; i < length; i++)
            p.vector[j][i] = (Real)((i * i + 3 * j * i + j) % 11 - 5) / 16;
    }
    return p;
}

static void project(const Problem *p, long unit, long vector)
{
    Real share = 0;
    for (long i = 0; i < p->length; i++)
        share += p->vector[unit][i] * p->vector[vector][i];
    p->share[unit][vector] = share;
    for (long i = 0; i < p->length; i++)
        p->vector[vector][i] -= share * p->vector[unit][i];
}

/* Short of a true unit, so that nothing is magnified and the order of the units shows. */
static void shrink(const Problem *p, long vector)
{
    for (long i = 0; i < p->length; i++)
        p->vector[vector][i] /= 4;
}

static void start(c2omp_projection *kernel, Problem *p)
{
    if (p->habits & HAS_TABLES) {
        kernel->c2omp_vectors = c2omp_projection_table(p->vector, 0, 0, 0, 1);
        kernel->c2omp_shares = c2omp_projection_table(p->share, 0, 0, 1, 0);
    } else {
        kernel->c2omp_vectors = c2omp_projection_flat(p->vector[0], p->vector[1], p->vector[0] + 1);
        kernel->c2omp_shares = c2omp_projection_flat(p->share[0], p->share[0] + 1, p->share[1]);
    }
    kernel->c2omp_units = kernel->c2omp_vectors;
    c2omp_projection_start(kernel, 0, p->count - 1, 0, p->length);
}

static void run(Problem *p, bool uses_kernel)
{
    const bool is_eager = p->habits & IS_EAGER;
    const long steps = is_eager && p->habits & STOPS_SHORT ? p->count / 2 : p->count;
    c2omp_projection kernel = c2omp_projection_new(is_eager, 10000);
    for (long step = 0; step < steps; step++) {
        const long first = is_eager ? step + 1 : 0, end = is_eager ? p->count : step;
        if (uses_kernel && c2omp_projection_is_due(&kernel))
            start(&kernel, p);
        c2omp_projection_next_step(&kernel);
        if (is_eager)
            shrink(p, step);
        if (c2omp_projection_has(&kernel, step + is_eager, end - first, p->length))
            p->has_served = true;
        else
            for (long other = first; other < end; other++)
                project(p, is_eager ? step : other, is_eager ? other : step);
        if (!is_eager)
            shrink(p, step);
    }
    c2omp_projection_finish(&kernel);
}

static void check(long count, long length, unsigned habits)
{
    Problem want = problem_new(count, length, habits), got = problem_new(count, length, habits);
    run(&want, false);
    run(&got, true);
    bool is_right = got.has_served || count < 4 || length < 1;
    for (long i = 0; i < count * (length + count); i++)
        is_right &=
            fabs((double)want.buffer[i] - got.buffer[i]) < (sizeof(Real) > 4 ? 1e-13 : 1e-5);
    if (!is_right) {
        printf("%ld vectors of %ld, habits %u, without '%s'\n", count, length, habits,
               hidden_features);
        exit(EXIT_FAILURE);
    }
    free(want.buffer);
    free(got.buffer);
}

int main(void)
{
    static const long sizes[] = {0, 1, 2, 3, 16, 25, 30, MAX_COUNT};
    enum { SIZE_COUNT = sizeof sizes / sizeof *sizes };
    for (size_t machine = 0; machine < MACHINE_COUNT; machine++) {
        hidden_features = machines[machine];
        for (unsigned habits = 0; habits < HABIT_SETS; habits++)
            for (size_t shape = 0; shape < (size_t)SIZE_COUNT * SIZE_COUNT; shape++)
                check(sizes[shape / SIZE_COUNT], sizes[shape % SIZE_COUNT], habits);
    }
    return EXIT_SUCCESS;
}
