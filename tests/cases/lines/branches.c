/* Lines that do not all take the same path: what differs is done for one lane after another. */
/* // fp: exact */
/* // flags: -std=c89 -pedantic */
#include <math.h>
#include <stdio.h>

#define LINES 23
#define N 12
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static double x[LINES][N][2];
static int lengths[LINES], flags[LINES];

static void swap(double *a, double *b)
{
    double kept = *a;
    *a = *b;
    *b = kept;
}

static double limit(double value)
{
    if (value > 2)
        return 2 + sqrt(value);
    return value;
}

static int at(int row, int column)
{
    return 2 * row + column;
}

static void solve_pivoted(double *a, double *r)
{
    int order[2];
    double factor;
    order[0] = fabs(a[2]) > fabs(a[0]);
    order[1] = !order[0];
    factor = a[at(order[1], 0)] / a[at(order[0], 0)];
    a[at(order[1], 1)] -= factor * a[at(order[0], 1)];
    if (order[0])
        swap(&r[0], &r[1]);
    r[1] = (r[1] - factor * r[0]) / a[at(order[1], 1)];
    r[0] = (r[0] - a[at(order[0], 1)] * r[1]) / a[at(order[0], 0)];
}

static void branches(int count, int mode)
{
    int line, i, steps;
    double r[2], *walk, first;
    for (line = 0; line < count; line++) { /* expect: kernel */
        double a[4], c[N];
        if (mode == 3)
            continue;
        r[0] = r[1] = first = -0.0;
        for (i = 0, walk = c; i < N; i++) {
            switch (mode) {
            case 1:
                a[0] = limit(x[line][i][0]);
                break;
            default:
                a[0] = MAX(x[line][i][0], 0.5);
            }
            a[1] = 7, a[2] = 1.5, a[3] = -line - 1;
            r[0] += x[line][i][0];
            r[1] = line % 3 == 0 ? x[line][i][1] : -r[1];
            solve_pivoted(a, r);
            if (i == 0)
                swap(&first, r + 1);
            *walk++ = r[0] / (3 + r[1] * r[1]);
        }
        for (i = 0, steps = 0; i < lengths[line] && i < N; i++) {
            if (x[line][i][1] > 3)
                break;
            steps++;
        }
        flags[line] = steps;
        x[line][N - 1][1] = 1 / first;
        for (i = N - 2; i >= 0; i--)
            x[line][i][0] = mode ? c[i] - 0.5 * x[line][i + 1][0] : steps;
    }
}

int main(void)
{
    int i, mode;
    for (i = 0; i < LINES * N * 2; i++) {
        x[i / (2 * N)][i / 2 % N][i % 2] = i * 7 % 11 * 0.375 + 0.125;
        lengths[i % LINES] = i % 9;
    }
    for (mode = 3; mode >= 0; mode--) {
        branches(LINES - mode, mode);
        for (i = 0; i < LINES * N; i++)
            printf("%d %.17g %.17g\n", flags[i / N], x[i / N][i % N][0], x[i / N][i % N][1]);
    }
    return 0;
}
