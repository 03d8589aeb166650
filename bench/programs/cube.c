/* cube.c - Heat in a block: a 3-D stencil on global arrays that is copied back, out of the cache.
 */
#include "common.h"

#include <string.h>

#define SIDE 200
#define STEPS 32

static double heat[SIDE][SIDE][SIDE], next[SIDE][SIDE][SIDE];

static void conduct(void)
{
    /* by hand: omp parallel for */
    for (int z = 1; z < SIDE - 1; z++)
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++)
                next[z][y][x] = 0.4 * heat[z][y][x] +
                                0.1 * (heat[z - 1][y][x] + heat[z + 1][y][x] + heat[z][y - 1][x] +
                                       heat[z][y + 1][x] + heat[z][y][x - 1] + heat[z][y][x + 1]);
}

static void copy_back(void)
{
    /* by hand: omp parallel for */
    for (int z = 1; z < SIDE - 1; z++)
        for (int y = 1; y < SIDE - 1; y++)
            memcpy(&heat[z][y][1], &next[z][y][1], (SIDE - 2) * sizeof(double));
}

int main(void)
{
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                heat[z][y][x] = next[z][y][x] = noise(z, y * SIDE + x);

    const double start = now();
    for (int step = 0; step < STEPS; step++) {
        conduct();
        copy_back();
    }
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, SIDE * SIDE, c, SIDE, heat[r / SIDE][r % SIDE][c]);
    return 0;
}
