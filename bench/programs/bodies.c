/* bodies.c - Gravity between all pairs of bodies, held in an array of structs. */
#include "common.h"

#include <math.h>

typedef struct {
    double x, y, z;
    double vx, vy, vz;
    double mass;
    int id;
} Body;

static void step(Body *bodies, int count, double dt)
{
    /* by hand: omp parallel for */
    for (int i = 0; i < count; i++) {
        double ax = 0, ay = 0, az = 0;
        /* by hand: omp simd reduction(+ : ax, ay, az) */
        for (int j = 0; j < count; j++) {
            const double dx = bodies[j].x - bodies[i].x;
            const double dy = bodies[j].y - bodies[i].y;
            const double dz = bodies[j].z - bodies[i].z;
            const double square = dx * dx + dy * dy + dz * dz + 0.01;
            const double pull = bodies[j].mass / (square * sqrt(square));
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        bodies[i].vx += dt * ax;
        bodies[i].vy += dt * ay;
        bodies[i].vz += dt * az;
    }
    for (int i = 0; i < count; i++) {
        bodies[i].x += dt * bodies[i].vx;
        bodies[i].y += dt * bodies[i].vy;
        bodies[i].z += dt * bodies[i].vz;
    }
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 3000), steps = argument(argc, argv, 2, 6);
    Body *bodies = allocate(count, sizeof *bodies);
    for (int i = 0; i < count; i++)
        bodies[i] = (Body){noise(1, i), noise(2, i), noise(3, i), .mass = noise(4, i), .id = i};

    const double start = now();
    for (int s = 0; s < steps; s++)
        step(bodies, count, 1e-3);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, bodies[e].x + 2 * bodies[e].y + 3 * bodies[e].z);
    free(bodies);
    return 0;
}
