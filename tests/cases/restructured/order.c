/* The moves that make no tiles, in C89. Every nest is run on sizes that leave loops empty.
 * // flags: -std=c89 -pedantic
 * // options: --force-restructure=1 --restructure=distribute
 * // options: --force-restructure=1 --restructure=fuse
 * // options: --force-restructure=1 --restructure=interchange
 * // options: --force-restructure=1 --restructure=split */
#include <stdio.h>

enum { N = 14 };
static unsigned a[N][N], b[N][N], u[N], v[N], state = 1;

void two_recurrences(int n)
{
    int i;
    for (i = 1; i < n; i++) { /* expect: restructured "i distributed" */
        u[i] += 3 * u[i - 1];
        v[i] += u[i] * v[i - 1];
    }
}

void one_cycle(int n)
{
    int i;
    for (i = 1; i < n; i++) { /* expect: not "distributed" */
        u[i] += 3 * v[i - 1];
        v[i] += 5 * u[i];
    }
}

void reads_behind(int n)
{
    int i, j;
    for (i = 1; i < n; i++) { /* expect: restructured "loops over j fused" */
        for (j = 0; j < n; j++)
            a[i][j] += 3 * b[i - 1][j];
        for (j = 1; j < n - 2; j++)
            b[i][j] += a[i][j - 1] * a[i][j];
    }
}

void reads_ahead(int n)
{
    int i, j;
    for (i = 1; i < n; i++) { /* expect: not "fused" */
        for (j = 0; j < n; j++)
            a[i][j] += 3 * b[i - 1][j];
        for (j = 0; j < n - 1; j++)
            b[i][j] += a[i][j + 1];
    }
}

void triangle_by_columns(int n)
{
    int row, column;
    for (column = n - 1; column >= 1; column--) /* expect: restructured "column moved inwards" */
        for (row = column; row < n; row++)
            a[row][column - 1] += 3 * a[row][column] + a[row - 1][column];
}

void reads_up_and_right(int n)
{
    int i, j;
    for (i = 1; i < n; i++) /* expect: not "moved" */
        for (j = 0; j < n - 1; j++)
            a[i][j] += 3 * a[i - 1][j + 1];
}

/* The row and the column of `via` change too, so each part must run in its turn. */
void closure(int n, unsigned **rows)
{
    int via, from, to;
    for (via = 0; via < n; via++) /* expect: restructured "split at via" */
        for (from = 0; from < n; from++)
            for (to = 0; to < n; to++)
                rows[from][to] += rows[from][via] ^ rows[via][to] >> 1;
}

void has_no_crossing(int n)
{
    int i, j;
    for (i = 1; i < n; i++) /* expect: not "split" */
        for (j = 0; j < n; j++)
            a[i][j] += 3 * a[i - 1][n - 1 - j];
}

/* Prints a hash of all the data, and scrambles them for the next nest. */
static void show(void)
{
    int at = 0;
    while (at < N * N) {
        a[at / N][at % N] = state = state * 69069 + a[at / N][at % N];
        b[at / N][at % N] = state = state * 69069 + b[at / N][at % N];
        u[at % N] = state = (state ^ state >> 15) * 69069 + u[at % N];
        v[at % N] = state = state * 69069 + v[at % N];
        at++;
    }
    printf("%u\n", state);
}

int main(void)
{
    static void (*const nests[])(int) = {two_recurrences, one_cycle,           reads_behind,
                                         reads_ahead,     triangle_by_columns, reads_up_and_right,
                                         has_no_crossing};
    unsigned *rows[N];
    int n, i;
    show();
    for (n = -1; n <= N; n++) {
        for (i = 0; i < 7; i++) {
            nests[i](n);
            show();
        }
        /* For the largest sizes, some rows are there twice. */
        for (i = 0; i < N; i++)
            rows[i] = a[i * 5 % 12];
        closure(n, rows);
        show();
    }
    return 0;
}
