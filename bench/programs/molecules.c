/* molecules.c - Lennard-Jones forces in a periodic box, with a cut-off. Each pair is visited once,
 * and pushes both ways. */
#include "common.h"

#include <math.h>

static double add_forces(int count, double (*at)[3], double (*force)[3], double box, double cutoff)
{
    double energy = 0;
    /* by hand: omp parallel for schedule(dynamic, 16) reduction(+ : energy, force[:count]) */
    for (int i = 0; i < count - 1; i++) {
        for (int j = i + 1; j < count; j++) {
            double d[3], square = 0;
            for (int k = 0; k < 3; k++) {
                d[k] = at[i][k] - at[j][k];
                d[k] -= box * rint(d[k] / box);
                square += d[k] * d[k];
            }
            if (square >= cutoff * cutoff)
                continue;
            const double inverse = 1 / square, sixth = inverse * inverse * inverse;
            const double push = 48 * sixth * (sixth - 0.5) * inverse;
            energy += 4 * sixth * (sixth - 1);
            for (int k = 0; k < 3; k++) {
                force[i][k] += push * d[k];
                force[j][k] -= push * d[k];
            }
        }
    }
    return energy;
}

int main(int argc, char **argv)
{
    const int side = argument(argc, argv, 1, 14), steps = argument(argc, argv, 2, 16);
    const int count = side * side * side;
    double(*at)[3] = allocate(count, sizeof *at), (*force)[3] = allocate(count, sizeof *force);
    double energy = 0;
    for (int i = 0; i < count; i++)
        for (int k = 0, cell = i; k < 3; k++, cell /= side)
            at[i][k] = 1.1 * (cell % side) + 0.2 * noise(k, i);

    const double start = now();
    for (int step = 0; step < steps; step++) {
        energy += add_forces(count, at, force, 1.1 * side, 2.5);
        for (int i = 0; i < count; i++)
            for (int k = 0; k < 3; k++) {
                at[i][k] += 1e-4 * force[i][k];
                force[i][k] = 0;
            }
    }
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, count, c, 3, at[r][c]);
    printf("energy %.12e\n", energy);
    free(at);
    free(force);
    return 0;
}
