/* reactor.c - Implicit diffusion of coupled species: a block tridiagonal solve for each line. */
#include "common.h"

#define SPECIES 4
#define SIDE 48

typedef double Block[SPECIES][SPECIES];

static double amount[SIDE][SIDE][SIDE][SPECIES];

/* Gauss-Jordan: leaves the inverse of `diagonal` applied to `upper` and to `right`. */
static void divide(Block diagonal, Block upper, double right[SPECIES])
{
    for (int p = 0; p < SPECIES; p++) {
        const double inverse = 1 / diagonal[p][p];
        for (int q = 0; q < SPECIES; q++) {
            diagonal[p][q] *= inverse;
            upper[p][q] *= inverse;
        }
        right[p] *= inverse;
        for (int row = 0; row < SPECIES; row++) {
            if (row == p)
                continue;
            const double factor = diagonal[row][p];
            for (int q = 0; q < SPECIES; q++) {
                diagonal[row][q] -= factor * diagonal[p][q];
                upper[row][q] -= factor * upper[p][q];
            }
            right[row] -= factor * right[p];
        }
    }
}

static void couple(const double here[SPECIES], Block lower, Block diagonal, Block upper)
{
    for (int m = 0; m < SPECIES; m++)
        for (int n = 0; n < SPECIES; n++) {
            const double mobility = (m == n ? 0.5 : 0.02) * (1 + here[m] * here[n]);
            lower[m][n] = upper[m][n] = -mobility;
            diagonal[m][n] = (m == n) + 2 * mobility;
        }
}

static void implicit_step(int side)
{
    Block upper[SIDE];

    /* by hand: omp parallel for private(upper) */
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++) {
            for (int y = 0; y < side; y++) {
                Block lower, diagonal;
                couple(amount[z][y][x], lower, diagonal, upper[y]);
                if (y > 0)
                    for (int m = 0; m < SPECIES; m++)
                        for (int k = 0; k < SPECIES; k++) {
                            amount[z][y][x][m] -= lower[m][k] * amount[z][y - 1][x][k];
                            for (int n = 0; n < SPECIES; n++)
                                diagonal[m][n] -= lower[m][k] * upper[y - 1][k][n];
                        }
                divide(diagonal, upper[y], amount[z][y][x]);
            }
            for (int y = side - 2; y >= 0; y--)
                for (int m = 0; m < SPECIES; m++)
                    for (int n = 0; n < SPECIES; n++)
                        amount[z][y][x][m] -= upper[y][m][n] * amount[z][y + 1][x][n];
        }
}

int main(int argc, char **argv)
{
    const int steps = argument(argc, argv, 1, 30), side = argument(argc, argv, 2, SIDE);
    if (side > SIDE)
        return 2;
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE * SPECIES; x++)
                amount[z][y][x / SPECIES][x % SPECIES] =
                    noise(1, (z * SIDE + y) * SIDE * SPECIES + x);

    const double start = now();
    for (int step = 0; step < steps; step++)
        implicit_step(side);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, SIDE * SIDE, c, SIDE * SPECIES,
                        amount[r / SIDE][r % SIDE][c / SPECIES][c % SPECIES]);
    return 0;
}
