/* Scratch memory in each of its homes: a clause, the heap, and the original for the last block.
 * // flags: -std=c89
 * // also-build: -DWIDTH=9 */
#include <stdio.h>
#include <stdlib.h>

#ifndef WIDTH
#define WIDTH 40
#endif
#define ROWS 23
#define AT(j) large[2 * (j)]

typedef struct {
    double *work;
    int width;
} Solver;

static double out[ROWS], large[50000], kept[50000], padded[50000];
static struct {
    double values[50000];
} record;

static void small_arrays(void)
{
    double pair[2], last[2], table[3];
    int i;
    table[2] = 5;
    for (i = 0; i < ROWS; i++) { /* expect: parallel */
        pair[0] = last[0] = table[0] = i;
        pair[1] = last[1] = table[1] = i * i;
        out[i] += pair[i & 1] + last[i & 1] + table[i & 1] * table[2];
    }
    printf("%g %g\n", last[0], last[1]);
}

static void large_arrays(int n)
{
    int i, j;
    padded[WIDTH] = 7;
    for (i = 0; i < n; i++) { /* expect: parallel */
        for (j = 0; j < WIDTH; j++) {
            AT(j) = i + j;
            padded[j] = i - j;
            record.values[j] = i * j + sizeof record;
        }
        for (j = 0; j < WIDTH; j++)
            out[i] += AT(WIDTH - 1 - j) * padded[j] * padded[WIDTH] +
                      record.values[WIDTH - 1 - j] + __LINE__;
    }
}

static void kept_array(int n)
{
    int i, j;
    for (i = n - 1; i >= 0; i -= 2) { /* expect: parallel */
        for (j = 0; j < WIDTH; j++)
            kept[j] = i + j;
        for (j = 0; j < WIDTH; j++)
            out[i] += kept[WIDTH - 1 - j] * j;
    }
    printf("%g %d\n", kept[3], i);
}

static void behind_pointer(double *row, int n, int width)
{
    int i, j;
    for (i = 0; i < n; i++) { /* expect: parallel */
        for (j = 1; j <= width; j++)
            row[j] = i ^ j;
        for (j = 1; j <= width; j++)
            out[i] += row[width + 1 - j] * j;
    }
}

static void behind_field(const Solver *solver, int n)
{
    int i, j;
    for (i = 0; i < n; i++) { /* expect: parallel */
        for (j = 0; j < solver->width; j++)
            solver->work[j] = i | j;
        for (j = 0; j < solver->width; j++)
            out[i] += solver->work[solver->width - 1 - j] * j;
    }
}

int main(void)
{
    Solver solver;
    int i, n;
    solver.width = WIDTH;
    solver.work = calloc(WIDTH + 1, sizeof(double));
    if (!solver.work)
        return 1;
    small_arrays();
    for (n = 0; n <= ROWS; n = 2 * n + 1) {
        large_arrays(n);
        kept_array(n);
        behind_pointer(solver.work, n, WIDTH);
        printf("%g\n", solver.work[2]);
        behind_field(&solver, n);
        printf("%g\n", solver.work[2]);
    }
    for (i = 0; i < ROWS; i++)
        printf("%.0f\n", out[i]);
    free(solver.work);
    return 0;
}
