/* gradient.c - A transposed matrix times a vector, row by row, as a least-squares fit needs it. */
#include "common.h"

static void find_gradient(int rows, int columns, double **data, const double *error, double *slope)
{
    for (int j = 0; j < columns; j++)
        slope[j] = 0;
    /* by hand: omp parallel for reduction(+ : slope[:columns]) */
    for (int i = 0; i < rows; i++)
        /* by hand: omp simd */
        for (int j = 0; j < columns; j++)
            slope[j] += data[i][j] * error[i];
}

int main(int argc, char **argv)
{
    const int rows = argument(argc, argv, 1, 2000), columns = argument(argc, argv, 2, 900);
    const int rounds = argument(argc, argv, 3, 500);
    double **data = allocate(rows, sizeof *data);
    double *error = random_doubles(1, rows), *slope = allocate(columns, sizeof *slope);
    for (int i = 0; i < rows; i++)
        data[i] = random_doubles(2 + i, columns);

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        find_gradient(rows, columns, data, error, slope);
        error[round % rows] -= slope[round % columns] / rows;
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, columns, slope[e]);
    for (int i = 0; i < rows; i++)
        free(data[i]);
    free((void *)data);
    free(error);
    free(slope);
    return 0;
}
