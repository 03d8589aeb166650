/* passes.c - A damped particle step on large arrays, written as one loop for each formula. */
#include "common.h"

static double step(int n, double *position, double *velocity, double *force, const double *mobility)
{
    double energy = 0;
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        force[i] = -4 * position[i] - 0.1 * velocity[i];
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        velocity[i] += 0.01 * force[i] * mobility[i];
    /* by hand: omp parallel for simd */
    for (int i = 0; i < n; i++)
        position[i] += 0.01 * velocity[i];
    /* by hand: omp parallel for simd reduction(+:energy) */
    for (int i = 0; i < n; i++)
        energy += velocity[i] * velocity[i];
    return energy;
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 8000000), steps = argument(argc, argv, 2, 12);
    double *position = random_doubles(1, n), *velocity = random_doubles(2, n);
    double *force = random_doubles(3, n), *mobility = random_doubles(4, n);

    double energy = 0;
    const double start = now();
    for (int t = 0; t < steps; t++)
        energy += step(n, position, velocity, force, mobility);
    print_seconds_since(start);

    printf("checksum %.17g\n", energy);
    PRINT_CHECKSUM(i, n, position[i]);
    free(position);
    free(velocity);
    free(force);
    free(mobility);
    return 0;
}
