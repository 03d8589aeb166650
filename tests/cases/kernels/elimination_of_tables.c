// Eliminations whose matrix is a table of rows, next to memory that may or may not lie in those rows.
// fp: exact
// flags: -DREAL=double
// also-build: -UREAL -DREAL=float
#include <stdio.h>
#include <stdlib.h>

enum { N = 140 };

void eliminate(int n, REAL **a, REAL *b)
{
    for (int k = 0; k < n; k++) // expect: kernel
        for (int i = k + 1; i < n; i++) {
            const REAL factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * a[k][j];
            b[i] -= factor * b[k];
        }
}

static void try(int row_of_b)
{
    static REAL cells[N + 1][N];
    REAL *rows[N];
    for (int i = 0; i <= N; i++)
        for (int j = 0; j < N; j++)
            cells[i][j] = (REAL)((i * 31 + j * 17) % 13 + (i == j ? 900 : 0)) / 1024;
    for (int i = 0; i < N; i++)
        rows[i] = cells[i];
    eliminate(N, rows, cells[row_of_b]);
    double sum = 0;
    for (int i = 0; i <= N; i++)
        for (int j = 0; j < N; j++)
            sum += cells[i][j] * (i + 2 * j);
    printf("%a\n", sum);
}

int main(void)
{
    try(N);
    try(N - 3);
    return 0;
}
