/* Loops that share a team. Each needs a barrier before it, or does not, for another reason. */
#include <stdio.h>
#include <stdlib.h>

#define ROWS 300
#define COLUMNS 400

static double a[ROWS][COLUMNS], b[ROWS][COLUMNS], c[ROWS][COLUMNS];

static double checksum(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * (i % 7 + 1);
    return sum;
}

static void grids(void)
{
    int i, j, last;
    double total = 0, t;
    for (i = 0; i < ROWS; i++) // expect: parallel
        for (j = 0; j < COLUMNS; j++)
            a[i][j] = (i * 3 + j) % 11;
    /* Only its own rows of a. */
    for (i = 0; i < ROWS; i++) // expect: parallel
        for (j = 0; j < COLUMNS; j++)
            b[i][j] = a[i][j] * 2 + 1;
    /* Rows that another thread wrote, two loops ago. */
    for (i = 0; i < ROWS; i++) // expect: parallel
        for (j = 0; j < COLUMNS; j++)
            c[i][j] = a[ROWS - 1 - i][j] + 1;
    /* The same subscript, but the rows are dealt out differently. */
    for (i = ROWS / 2; i < ROWS; i++) // expect: parallel
        for (j = 0; j < COLUMNS; j++) {
            t = c[i][j] * 3;
            c[i][j] = t - 1;
        }
    for (i = 0; i < ROWS; i++) { // expect: parallel
        last = i * 2;
        for (j = 0; j < COLUMNS; j++)
            total += b[i][j];
    }
    /* Reads what the last one reduced and left behind. */
    for (i = 0; i < ROWS; i++) // expect: parallel
        for (j = 0; j < COLUMNS; j++)
            a[i][j] = total + last + j;
    /* Changes what the last one reads. */
    for (i = 0; i < ROWS; i++) // expect: parallel
        for (j = 0; j < COLUMNS; j++)
            total += c[i][j];
    printf("%f %f %f line %d\n", total, checksum(a[0], COLUMNS), checksum(c[ROWS - 1], COLUMNS),
           __LINE__);
}

/* The second bound is known only when the first loop has run. */
static void counted(double *x, double *y, int n)
{
    int kept = 0, i;
    for (i = 0; i < n; i++) // expect: parallel
        kept += i % 3 != 0;
    for (i = 0; i < kept; i++) // expect: parallel
        x[i] = i * 0.5;
    for (i = 0; i < n; i++) // expect: parallel
        y[i] = x[i] + 1;
}

static void same_array(double *p, double *q, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        p[i] = i * 0.25;
    for (int i = 0; i < n; i++) // expect: parallel
        q[i] = q[i] * 2 + 1;
}

int main(int argc, char **argv)
{
    const int n = 200000 + argc;
    double *x = calloc(2 * n, sizeof *x), *y = calloc(n, sizeof *y);
    (void)argv;
    grids();
    counted(x, y, n);
    counted(x, y, 0);
    same_array(x, x + n / 2, n);
    printf("%f %f\n", checksum(x, 2 * n), checksum(y, n));
    free(x);
    free(y);
    return 0;
}
