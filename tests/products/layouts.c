/* layouts.c - Products in each layout. The elements are small integers, so any order of the terms
 * gives the same bits. */
#include <math.h>
#include <stdio.h>

enum { ROWS = 19, COLUMNS = 33, DEPTH = 26, ROOM = 80 * 80 };

typedef struct {
    int down, across;
} Steps;

static double a[ROOM], b[ROOM], c[ROOM];
static float x[ROWS][DEPTH], y[COLUMNS][DEPTH], z[ROWS][COLUMNS];

static void by_rows(double alpha, int a_down, int a_across, int b_down, int b_across)
{
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            for (int k = 0; k < DEPTH; k++)
                c[i * 40 + j] +=
                    alpha * a[i * a_down + k * a_across] * b[k * b_down + j * b_across];
}

static void by_columns(double alpha, int a_down, int a_across, int b_down, int b_across)
{
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            for (int k = 0; k < DEPTH; k++)
                c[i + j * 21] +=
                    alpha * a[i * a_down + k * a_across] * b[k * b_down + j * b_across];
}

static void in_float(void)
{
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            for (int k = 0; k < DEPTH; k++)
                z[i][j] -= x[i][k] * y[j][k];
}

static void show(void)
{
    for (int i = 0; i < ROOM; i++)
        printf("%g ", fabs(c[i]));
    printf("\n");
}

int main(void)
{
    /* CBLAS can take the first two, but not spaced elements or overlapping rows. */
    const Steps steps[] = {{37, 1}, {1, 41}, {70, 2}, {3, 1}};
    for (int i = 0; i < ROOM; i++) {
        a[i] = i * 7 % 11 - 5;
        b[i] = i * 5 % 13 - 6;
    }
    for (const Steps *p = steps; p < steps + 4; p++)
        for (const Steps *q = steps; q < steps + 4; q++) {
            by_rows(2, p->down, p->across, q->down, q->across);
            by_columns(-3, p->down, p->across, q->down, q->across);
            show();
        }
    a[0] = INFINITY;
    by_rows(0, 37, 1, 37, 1);
    show();

    for (int i = 0; i < COLUMNS * DEPTH; i++)
        x[i % ROWS][i % DEPTH] = y[i % COLUMNS][i % DEPTH] = (float)(i % 9);
    in_float();
    for (int i = 0; i < ROWS * COLUMNS; i++)
        printf("%g\n", z[i / COLUMNS][i % COLUMNS]);
    return 0;
}
