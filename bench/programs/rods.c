/* rods.c - Implicit heat steps in many rods: one tridiagonal solve each, with shared scratch. */
#include "common.h"

#define RODS 2000
#define POINTS 500

static double temperature[RODS][POINTS], conductance[RODS][POINTS];

static void implicit_step(void)
{
    double upper[POINTS];

    /* by hand: omp parallel for private(upper) */
    for (int rod = 0; rod < RODS; rod++) {
        upper[0] = 0;
        for (int p = 1; p < POINTS - 1; p++) {
            const double k = conductance[rod][p];
            const double pivot = 1 + 2 * k - k * upper[p - 1];
            upper[p] = k / pivot;
            temperature[rod][p] = (temperature[rod][p] + k * temperature[rod][p - 1]) / pivot;
        }
        for (int p = POINTS - 2; p > 0; p--)
            temperature[rod][p] += upper[p] * temperature[rod][p + 1];
    }
}

int main(int argc, char **argv)
{
    const int steps = argument(argc, argv, 1, 30);
    for (int rod = 0; rod < RODS; rod++)
        for (int p = 0; p < POINTS; p++) {
            temperature[rod][p] = noise(1, rod * POINTS + p);
            conductance[rod][p] = noise(2, rod * POINTS + p);
        }

    const double start = now();
    for (int step = 0; step < steps; step++)
        implicit_step();
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, RODS, c, POINTS, temperature[r][c]);
    return 0;
}
