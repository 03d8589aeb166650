/* molecules.c - Soft spheres with a thermostat: one heavy nest among light loops. */
#include "../programs/common.h"

typedef struct {
    double position[3], velocity[3], force[3];
} Atom;

static void find_forces(int n, Atom *atoms)
{
    for (int i = 0; i < n; i++) {
        double fx = 0, fy = 0, fz = 0;
        for (int j = 0; j < n; j++) {
            const double dx = atoms[i].position[0] - atoms[j].position[0];
            const double dy = atoms[i].position[1] - atoms[j].position[1];
            const double dz = atoms[i].position[2] - atoms[j].position[2];
            const double near = 1 / (dx * dx + dy * dy + dz * dz + 1);
            const double push = near * near * (near - 0.1);
            fx += push * dx;
            fy += push * dy;
            fz += push * dz;
        }
        atoms[i].force[0] = fx;
        atoms[i].force[1] = fy;
        atoms[i].force[2] = fz;
    }
}

static double kinetic_energy(int n, const Atom *atoms)
{
    double energy = 0;
    for (int i = 0; i < n; i++)
        for (int d = 0; d < 3; d++)
            energy += 0.5 * atoms[i].velocity[d] * atoms[i].velocity[d];
    return energy;
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 1000), steps = argument(argc, argv, 2, 36);
    Atom *atoms = allocate(n, sizeof *atoms);

    const double start = now();
    for (int i = 0; i < n; i++)
        for (int d = 0; d < 3; d++)
            atoms[i].position[d] = 12 * noise(d, i);
    for (int step = 0; step < steps; step++) {
        find_forces(n, atoms);
        for (int i = 0; i < n; i++)
            for (int d = 0; d < 3; d++)
                atoms[i].velocity[d] += 0.02 * atoms[i].force[d];
        const double damping = 1 / (1 + 0.01 * kinetic_energy(n, atoms) / n);
        for (int i = 0; i < n; i++)
            for (int d = 0; d < 3; d++)
                atoms[i].velocity[d] *= damping;
        for (int i = 0; i < n; i++)
            for (int d = 0; d < 3; d++)
                atoms[i].position[d] += 0.02 * atoms[i].velocity[d];
    }
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(i, n, d, 3, atoms[i].position[d]);
    free(atoms);
    return 0;
}
