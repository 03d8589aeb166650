// Sums into arrays of unknown size, or into one field of what is also read, and near misses.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    long position, force;
} Particle;

#define BUMP(counts, key) { if (key) (counts)[key]++; }

static void deposit(int n, const int *cell, long *mass) {
    for (int i = 0; i < n; i++) { // expect: parallel
        if (i % 3)
            mass[cell[i]] += i;
        else
            mass[cell[i] + 1]--;
        mass[cell[i]] = mass[cell[i]] + 2;
    }
    for (int i = 0; i < n; i++) // expect: serial
        mass[cell[i]] += mass[0] & 1;
    for (int i = 0; i < n; i++) { // expect: serial
        mass[cell[i]] += 3;
        mass[cell[i]] ^= i;
    }
    for (int i = 0; i < n; i++)
        BUMP(mass, cell[i])
    for (int i = 0; i < n; i++) // expect: serial
        mass[cell[i]] += ({ mass[cell[i] + 1]++; i; });
}

static void interact(int n, Particle *p) {
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = i + 1; j < n; j++) {
            const long pull = p[i].position - p[j].position;
            p[i].force += pull;
            p[j].force -= pull;
        }
    for (int i = 0; i < n; i++) // expect: serial
        for (int j = i + 1; j < n; j++)
            p[j].force -= p[i].force % 7;
}

int main(int argc, char **argv) {
    const int n = 3000 * argc, cells = 11, particles = 60;
    int *cell = malloc(n * sizeof *cell);
    long *mass = calloc(cells + 1, sizeof *mass);
    Particle *p = calloc(particles, sizeof *p);
    (void)argv;
    if (!cell || !mass || !p)
        return 1;
    for (int i = 0; i < n; i++)
        cell[i] = i * 7 % cells;
    for (int i = 0; i < particles; i++)
        p[i].position = i * i % 37;
    deposit(n, cell, mass);
    interact(particles, p);
    for (int i = 0; i <= cells; i++)
        printf("%ld %ld\n", mass[i], p[5 * i].force);
    free(cell);
    free(mass);
    free(p);
    return 0;
}
