/* similarity.c - The distance between each two columns of a table. C89, floats, row tables. */
#include "common.h"

#include <math.h>

static float **new_table(int rows, int columns)
{
    float **table = allocate(rows, sizeof *table);
    int r;
    for (r = 0; r < rows; r++)
        table[r] = random_floats(r, columns);
    return table;
}

static void free_table(float **table, int rows)
{
    int r;
    for (r = 0; r < rows; r++)
        free(table[r]);
    free((void *)table);
}

static void column_distances(float **ratings, int users, int items, float **distance)
{
    int p, q, u;
    float gap;

    /* by hand: omp parallel for private(q, u, gap) schedule(dynamic, 16) */
    for (p = 0; p < items; p++) {
        for (q = 0; q <= p; q++) {
            distance[p][q] = 0;
            for (u = 0; u < users; u++) {
                gap = ratings[u][p] - ratings[u][q];
                distance[p][q] += gap * gap;
            }
            distance[p][q] = sqrtf(distance[p][q]);
        }
    }
}

int main(int argc, char **argv)
{
    int users = argument(argc, argv, 1, 900), items = argument(argc, argv, 2, 700);
    float **ratings = new_table(users, items), **distance = new_table(items, items);

    double start = now();
    column_distances(ratings, users, items, distance);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, items, c, items, distance[r][c]);
    free_table(ratings, users);
    free_table(distance, items);
    return 0;
}
