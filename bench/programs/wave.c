/* wave.c - Sound in a box: a 3-D stencil over time, on floats in a struct whose buffers swap. */
#include "common.h"

struct field {
    int nx, ny, nz;
    float *present, *other; /* other holds the last step, and then the next */
    float *speed;
};

static inline int cell(const struct field *f, int x, int y, int z)
{
    return (z * f->ny + y) * f->nx + x;
}

static void advance(struct field *f)
{
    /* by hand: omp parallel for */
    for (int z = 1; z < f->nz - 1; z++)
        for (int y = 1; y < f->ny - 1; y++)
            /* by hand: omp simd */
            for (int x = 1; x < f->nx - 1; x++) {
                const int c = cell(f, x, y, z);
                const float around =
                    f->present[c - 1] + f->present[c + 1] + f->present[cell(f, x, y - 1, z)] +
                    f->present[cell(f, x, y + 1, z)] + f->present[cell(f, x, y, z - 1)] +
                    f->present[cell(f, x, y, z + 1)];
                f->other[c] = 2 * f->present[c] - f->other[c] +
                              0.1f * f->speed[c] * (around - 6 * f->present[c]);
            }
    float *newest = f->other;
    f->other = f->present;
    f->present = newest;
}

int main(int argc, char **argv)
{
    const int side = argument(argc, argv, 1, 160), steps = argument(argc, argv, 2, 80);
    const size_t cells = (size_t)side * side * side;
    struct field f = {side,
                      side,
                      side,
                      random_floats(1, cells),
                      random_floats(1, cells),
                      random_floats(2, cells)};

    const double start = now();
    for (int step = 0; step < steps; step++)
        advance(&f);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, cells, f.present[e]);
    free(f.present);
    free(f.other);
    free(f.speed);
    return 0;
}
