/* sums_check.c - Holds kernels/sums.c against the naive sums, for the type HOLE_REAL.
 * Elements are small integers, so any order gives the same bits. A term that is not yet final is a
 * NaN, so a sum that reads one too early shows. */
#include "tests/kernels/machine.h"

#include "kernels/sums.c" /* NOLINT(bugprone-suspicious-include) */

#include <math.h>
#include <stdio.h>

typedef HOLE_REAL Real;

enum { MAX_SIDE = 160 };

/* Bits that may be combined. */
typedef enum {
    HAS_TABLES = 1,
    IS_TRANSPOSED = 2,
    IS_SCALED = 4,
    SHRINKS = 8,
    HABIT_SETS = 16
} Habit;

typedef struct {
    long lines;
    unsigned habits;
    Real *buffer, *row[MAX_SIDE];
} Matrix;

static Real *element(const Matrix *m, long line, long term)
{
    return m->habits & IS_TRANSPOSED ? &m->row[term][line] : &m->row[line][term];
}

static Matrix matrix_new(long lines, long terms, unsigned habits)
{
    const long rows = habits & IS_TRANSPOSED ? terms : lines, columns = lines + terms - rows;
    Matrix m = {lines, habits, malloc((size_t)(rows * columns) * sizeof(Real) + 1), {0}};
    if (!m.buffer)
        abort();
    for (long i = 0; i < rows; i++)
        m.row[i] = m.buffer + i * columns;
    for (long i = 0; i < rows * columns; i++)
        m.buffer[i] = NAN;
    return m;
}

static c2omp_sums_operand operand_of(const Matrix *m)
{
    return m->habits & HAS_TABLES
               ? c2omp_sums_table(m->row, 0, 0, !!(m->habits & IS_TRANSPOSED),
                                  !(m->habits & IS_TRANSPOSED))
               : c2omp_sums_flat(element(m, 0, 0), element(m, m->lines > 1, 0), element(m, 0, 1));
}

static void make_final(const Matrix *m, long term)
{
    for (long line = 0; line < m->lines; line++)
        *element(m, line, term) = (Real)((line * 5 + term * term + m->lines) % 7 - 3);
}

static void check(long lines, long steps, unsigned habits)
{
    Matrix x = matrix_new(lines, steps, habits), y = matrix_new(steps, steps, habits ^ habits >> 1);
    Matrix scale = matrix_new(1, steps, 0);
    c2omp_sums sums = c2omp_sums_new(100000);
    bool is_right = true, has_served = false;
    for (long step = 0; step < steps; step++) {
        if (c2omp_sums_is_due(&sums)) {
            sums.c2omp_by_line = operand_of(&x);
            sums.c2omp_by_step = operand_of(&y);
            if (habits & IS_SCALED)
                sums.c2omp_scale = operand_of(&scale);
            c2omp_sums_start(&sums, 0, lines - 1, 0, steps - 1, steps, steps - 1);
        }
        c2omp_sums_next_step(&sums);
        const long first = habits & SHRINKS ? step : 0;
        for (long line = first; line < lines && c2omp_sums_has(&sums, step, first, step); line++) {
            Real sum = 0;
            for (long term = 0; term < step; term++)
                sum += *element(&x, line, term) * *element(&y, step, term) *
                       (habits & IS_SCALED ? scale.buffer[term] : 1);
            is_right &= sum == c2omp_sums_get(&sums, line);
            has_served = true;
        }
        make_final(&x, step);
        make_final(&y, step);
        make_final(&scale, step);
    }
    c2omp_sums_finish(&sums);
    if (!is_right || (lines > 2 && steps > 2 && has_served == memory_is_out)) {
        printf("%ld lines, %ld steps, habits %u, without '%s'\n", lines, steps, habits,
               hidden_features);
        exit(EXIT_FAILURE);
    }
    free(x.buffer);
    free(y.buffer);
    free(scale.buffer);
}

int main(void)
{
    static const long small[] = {0, 1, 2, 3, 25};
    enum { SMALL_COUNT = sizeof small / sizeof *small };
    for (size_t machine = 0; machine < MACHINE_COUNT; machine++) {
        hidden_features = machines[machine];
        for (unsigned habits = 0; habits < HABIT_SETS; habits++) {
            for (size_t shape = 0; shape < (size_t)SMALL_COUNT * SMALL_COUNT; shape++)
                check(small[shape / SMALL_COUNT], small[shape % SMALL_COUNT], habits);
            if (habits % 3 == machine)
                check(47 + 2 * habits, 67 - habits, habits);
        }
        check(29, MAX_SIDE - 3, IS_SCALED);
    }
    memory_is_out = true;
    check(30, 30, 0);
    return EXIT_SUCCESS;
}
