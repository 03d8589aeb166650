/* sweeps.c - Centres and scales the rows of a large table, in one sweep for each step. */
#include "common.h"

static void standardize(int rows, int columns, double *table, double *mean, double *spread)
{
    /* by hand: omp parallel for */
    for (int r = 0; r < rows; r++) {
        double sum = 0;
        for (int c = 0; c < columns; c++)
            sum += table[r * columns + c];
        mean[r] = sum / columns;
    }
    /* by hand: omp parallel for */
    for (int r = 0; r < rows; r++) {
        double sum = 0;
        for (int c = 0; c < columns; c++)
            sum += (table[r * columns + c] - mean[r]) * (table[r * columns + c] - mean[r]);
        spread[r] = 1 / (1 + sum / columns);
    }
    /* by hand: omp parallel for */
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            table[r * columns + c] = (table[r * columns + c] - 0.5 * mean[r]) * spread[r];
}

int main(int argc, char **argv)
{
    const int rows = argument(argc, argv, 1, 16000), columns = argument(argc, argv, 2, 2000);
    const int rounds = argument(argc, argv, 3, 8);
    double *table = random_doubles(1, (size_t)rows * columns);
    double *mean = random_doubles(2, rows), *spread = random_doubles(3, rows);

    const double start = now();
    for (int round = 0; round < rounds; round++)
        standardize(rows, columns, table, mean, spread);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, rows, c, columns, table[r * columns + c]);
    free(table);
    free(mean);
    free(spread);
    return 0;
}
