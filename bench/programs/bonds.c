/* bonds.c - The energy of bonds between atoms: gathers through index arrays, then math calls. */
#include "common.h"

#include <math.h>

static double bond_energies(int bonds, const int *left, const int *right, const double *place,
                            double rest, double *energy)
{
    double total = 0;
    /* by hand: omp parallel for reduction(+ : total) */
    for (int b = 0; b < bonds; b++) {
        const double gap = place[left[b]] - place[right[b]];
        const double length = sqrt(gap * gap + 0.25);
        const double well = 1 - exp(rest - length);
        energy[b] = well * well + 0.1 * log(length) * cos(gap);
        total += energy[b];
    }
    return total;
}

int main(int argc, char **argv)
{
    const int atoms = argument(argc, argv, 1, 50000), bonds = argument(argc, argv, 2, 500000);
    const int trials = argument(argc, argv, 3, 20);
    double *place = random_doubles(1, atoms), *energy = random_doubles(2, bonds), total = 0;
    int *left = allocate(bonds, sizeof *left), *right = allocate(bonds, sizeof *right);
    for (int b = 0; b < bonds; b++) {
        left[b] = (int)(atoms * noise(3, b));
        right[b] = (int)(atoms * noise(4, b));
    }

    const double start = now();
    for (int trial = 0; trial < trials; trial++)
        total += bond_energies(bonds, left, right, place, 0.5 + 0.05 * trial, energy);
    print_seconds_since(start);

    printf("energy %.17g\n", total);
    PRINT_CHECKSUM(e, bonds, energy[e]);
    free(place);
    free(energy);
    free(left);
    free(right);
    return 0;
}
