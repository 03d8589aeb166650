/* A cloud of stars that collapses under its own gravity. */
#include <math.h>
#include <stdio.h>

#define STARS 4000
#define STEPS 15

static double x[STARS], y[STARS], z[STARS];
static double vx[STARS], vy[STARS], vz[STARS];

static void accelerate(double dt)
{
    for (int i = 0; i < STARS; i++) {
        double ax = 0, ay = 0, az = 0;
        for (int j = 0; j < STARS; j++) {
            double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            double square = dx * dx + dy * dy + dz * dz + 1e-3;
            double pull = 1 / (STARS * square * sqrt(square));
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        vx[i] += dt * ax;
        vy[i] += dt * ay;
        vz[i] += dt * az;
    }
}

static void move(double dt)
{
    for (int i = 0; i < STARS; i++) {
        x[i] += dt * vx[i];
        y[i] += dt * vy[i];
        z[i] += dt * vz[i];
    }
}

static double kinetic_energy(void)
{
    double sum = 0;
    for (int i = 0; i < STARS; i++)
        sum += vx[i] * vx[i] + vy[i] * vy[i] + vz[i] * vz[i];
    return sum / (2 * STARS);
}

static double next_coordinate(void)
{
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return state / 4294967296.0 - 0.5;
}

int main(void)
{
    for (int i = 0; i < STARS; i++) {
        x[i] = next_coordinate();
        y[i] = next_coordinate();
        z[i] = next_coordinate();
    }
    for (int step = 1; step <= STEPS; step++) {
        accelerate(0.01);
        move(0.01);
        printf("step %2d: kinetic energy %.12e\n", step, kinetic_energy());
    }
    return 0;
}
