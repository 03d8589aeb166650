/* routes.c - Shortest paths between all towns. C89, a row table of ints, a conditional store. */
#include "common.h"

static void shorten(int **miles, int towns)
{
    int via, from, to;

    for (via = 0; via < towns; via++) {
        /* No distance is negative, so row and column `via` are not written in this pass. */
        /* by hand: omp parallel for private(to) */
        for (from = 0; from < towns; from++) {
            /* by hand: omp simd */
            for (to = 0; to < towns; to++) {
                if (miles[from][via] + miles[via][to] < miles[from][to])
                    miles[from][to] = miles[from][via] + miles[via][to];
            }
        }
    }
}

int main(int argc, char **argv)
{
    int towns = argument(argc, argv, 1, 750), from, to;
    int **miles = allocate(towns, sizeof *miles);
    double start;

    for (from = 0; from < towns; from++) {
        miles[from] = allocate(towns, sizeof **miles);
        for (to = 0; to < towns; to++)
            miles[from][to] = from == to ? 0 : 1 + (int)(9000 * noise(from, to));
    }

    start = now();
    shorten(miles, towns);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, towns, c, towns, miles[r][c]);
    for (from = 0; from < towns; from++)
        free(miles[from]);
    free((void *)miles);
    return 0;
}
