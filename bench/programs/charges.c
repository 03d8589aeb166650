/* charges.c - The field at each of some charges, in floats, from all the others but itself. */
#include "common.h"

#include <math.h>

typedef struct {
    float x, y, z, charge;
    float ex, ey, ez;
} Charge;

static void find_fields(Charge *all, size_t count)
{
    /* by hand: omp parallel for */
    for (size_t i = 0; i < count; i++) {
        float ex = 0, ey = 0, ez = 0;
        /* by hand: omp simd reduction(+ : ex, ey, ez) */
        for (size_t j = 0; j < count; j++) {
            if (j == i)
                continue;
            const float dx = all[i].x - all[j].x;
            const float dy = all[i].y - all[j].y;
            const float dz = all[i].z - all[j].z;
            const float distance = sqrtf(dx * dx + dy * dy + dz * dz);
            const float strength = all[j].charge / (distance * distance * distance);
            ex += strength * dx;
            ey += strength * dy;
            ez += strength * dz;
        }
        all[i].ex = ex;
        all[i].ey = ey;
        all[i].ez = ez;
    }
}

int main(int argc, char **argv)
{
    const size_t count = argument(argc, argv, 1, 8000);
    Charge *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = (Charge){noise(1, i), noise(2, i), noise(3, i), .charge = noise(4, i)};

    const double start = now();
    find_fields(all, count);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, all[e].ex + 2 * all[e].ey + 3 * all[e].ez);
    free(all);
    return 0;
}
