/* coupled.c - Symmetric Gauss-Seidel sweeps for four coupled fields, with a dense solve at each
 * point. No loop of a sweep is independent as it stands, so there is no pragma to place by hand. */
#include "common.h"

enum { FIELDS = 4 };

typedef double Vector[FIELDS], Block[FIELDS][FIELDS];

/* By elimination with no pivots, since the blocks are diagonally dominant. */
static void relax(double x[FIELDS], Block coupling, const double source[FIELDS],
                  const double north[FIELDS], const double south[FIELDS], const double west[FIELDS],
                  const double east[FIELDS])
{
    double a[FIELDS][FIELDS], b[FIELDS];
    for (int r = 0; r < FIELDS; r++) {
        b[r] = source[r] + north[r] + south[r] + west[r] + east[r];
        for (int c = 0; c < FIELDS; c++)
            a[r][c] = coupling[r][c];
    }
    for (int p = 0; p < FIELDS; p++)
        for (int r = p + 1; r < FIELDS; r++) {
            const double factor = a[r][p] / a[p][p];
            b[r] -= factor * b[p];
            for (int c = p + 1; c < FIELDS; c++)
                a[r][c] -= factor * a[p][c];
        }
    for (int r = FIELDS - 1; r >= 0; r--) {
        for (int c = r + 1; c < FIELDS; c++)
            b[r] -= a[r][c] * b[c];
        x[r] = b[r] /= a[r][r];
    }
}

static void sweep_both_ways(int n, Vector u[n][n], Block coupling[n][n], Vector source[n][n])
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            relax(u[i][j], coupling[i][j], source[i][j], u[i - 1][j], u[i + 1][j], u[i][j - 1],
                  u[i][j + 1]);
    for (int i = n - 2; i > 0; i--)
        for (int j = n - 2; j > 0; j--)
            relax(u[i][j], coupling[i][j], source[i][j], u[i - 1][j], u[i + 1][j], u[i][j - 1],
                  u[i][j + 1]);
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 200), sweeps = argument(argc, argv, 2, 80);
    Vector(*u)[n] = allocate(n, sizeof *u), (*source)[n] = allocate(n, sizeof *source);
    Block(*coupling)[n] = allocate(n, sizeof *coupling);
    for (int at = 0; at < n * n; at++)
        for (int r = 0; r < FIELDS; r++) {
            source[at / n][at % n][r] = noise(1, at * FIELDS + r) - 0.5;
            for (int c = 0; c < FIELDS; c++)
                coupling[at / n][at % n][r][c] =
                    (r == c ? 5 : 0) + 0.25 * noise(2, (at * FIELDS + r) * FIELDS + c);
        }

    const double start = now();
    for (int sweep = 0; sweep < sweeps; sweep++)
        sweep_both_ways(n, u, coupling, source);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, n, c, n, u[r][c][(r + c) % FIELDS]);
    free(u);
    free(source);
    free(coupling);
    return 0;
}
