/* Threaded nests whose planes run in the widest vectors, and others that must not.
 * // fp: exact
 * // options: --restructure=none */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 44 };

static double grid[SIDE][SIDE][SIDE], other[SIDE][SIDE][SIDE], line[SIDE], kept[SIDE], weight = 0.25;

/* Each thread has its own `line`, though it is static, and its own `row`. */
static void smooth(int n, double u[n][n][n], double r[n][n][n], const double *c)
{
    int i, j, k;
    double sums[SIDE], (*plane)[n], *row;
    for (k = 1; k < n - 1; k++) { // expect: parallel
        plane = r[k];
        for (j = 1; j < n - 1; j++) {
            row = plane[j];
            for (i = 0; i < n; i++) {
                sums[i] = plane[j - 1][i] + plane[j + 1][i];
                line[i] = r[k - 1][j][i] + r[k + 1][j][i] + __LINE__;
            }
            for (i = 1; i < n - 1; i++)
                u[k][j][i] += c[0] * row[i] + weight * (sums[i - 1] + line[i + 1]);
        }
    }
}

#define DAMP(x) ((x) * (1 - 0.01 * (x) / (1 + (x) * (x))) + 0.125)

static void heavy(size_t planes, size_t n, double (*cells)[SIDE][SIDE / 4][4])
{
    for (size_t k = 0; k < planes; k++) // expect: parallel
        for (size_t j = 0; j < n; j++)
            for (size_t i = 0; i < n / 4; i++) {
                const double a = cells[k][j][i][0], b = DAMP(a), c = DAMP(b), d = DAMP(c);
                const double e = DAMP(d), f = DAMP(e);
                cells[k][j][i][1] += DAMP(f) * fabs(cells[k][j][i][3]) / (1 + f * f);
            }
}

/* Each of these jumps to its next iteration, or hands something to the code after it. */
static void refused(int n)
{
    long count = 0;
    double last = 0;
    for (int k = 0; k < n; k++) { // expect: parallel
        if (k % 3 == 0)
            continue;
        for (int j = 0; j < n; j++) {
            double t[SIDE];
            for (int i = 0; i < n; i++)
                t[i] = 0.5 * other[k][j][i];
            for (int i = 0; i < n; i++)
                grid[k][j][i] += t[n - 1 - i];
        }
    }
    printf("%.17g\n", grid[1][1][1]);
    for (int k = 0; k < n; k++) // expect: parallel
        for (int j = 0; j < n; j++) {
            double t[SIDE];
            count += j ^ k;
            for (int i = 0; i < n; i++)
                t[i] = 0.5 * other[k][j][i];
            for (int i = 0; i < n; i++)
                grid[k][j][i] -= t[n - 1 - i];
        }
    printf("%ld\n", count);
    for (int k = 0; k < n; k++) { // expect: parallel
        last = other[k][0][0];
        for (int j = 0; j < n; j++) {
            for (int i = 0; i < n; i++)
                kept[i] = 0.5 * other[k][j][i];
            for (int i = 0; i < n; i++)
                grid[k][j][i] += kept[n - 1 - i] * last;
        }
    }
    printf("%.17g %.17g\n", last, kept[1]);
}

static void show(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum = 0.9999 * sum + values[i];
    printf("%.17g %d\n", sum, __LINE__);
}

int main(void)
{
    enum { ALL = SIDE * SIDE * SIDE };
    const double c[] = {0.375};
    double *u = calloc(ALL, sizeof *u), *r = calloc(ALL, sizeof *r);
    if (!u || !r)
        return 1;
    for (int i = 0; i < ALL; i++)
        r[i] = other[i / SIDE / SIDE][i / SIDE % SIDE][i % SIDE] = i * 7 % 19 / 7.0;
    for (int n = 2; n <= SIDE; n += 21) {
        smooth(n, (void *)u, (void *)r, c);
        smooth(n, (void *)u, (void *)u, c);
        heavy((size_t)n, (size_t)n, (void *)r);
        refused(n);
        show(u, ALL);
        show(r, ALL);
        show(&grid[n - 1][0][0], SIDE);
    }
    free(u);
    free(r);
    return 0;
}
