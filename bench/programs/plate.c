/* plate.c - Heat spreading in a plate: a 2-D stencil and a copy back. C89, globals and macros. */
#include "common.h"

#define NX 1000
#define NY 1200
#define STEPS 300
#define RATE 0.2
#define LAPLACIAN(u, x, y) (u[x - 1][y] + u[x + 1][y] + u[x][y - 1] + u[x][y + 1] - 4.0 * u[x][y])

double heat[NX + 2][NY + 2], next[NX + 2][NY + 2];

int main(void)
{
    int step, x, y;
    double start;

    for (x = 0; x < NX + 2; x++)
        for (y = 0; y < NY + 2; y++)
            heat[x][y] = next[x][y] = noise(x, y);

    start = now();
    for (step = 0; step < STEPS; step++) {
        /* by hand: omp parallel for private(y) */
        for (x = 1; x <= NX; x++)
            for (y = 1; y <= NY; y++)
                next[x][y] = heat[x][y] + RATE * LAPLACIAN(heat, x, y);
        /* by hand: omp parallel for private(y) */
        for (x = 1; x <= NX; x++)
            for (y = 1; y <= NY; y++)
                heat[x][y] = next[x][y];
    }
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, NX, c, NY, heat[1 + r][1 + c]);
    return 0;
}
