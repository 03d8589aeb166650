/* hubs.c - Products with a matrix of sparse rows, of which the first are by far the longest. */
#include "common.h"

static void multiply(int rows, const int *start, const int *column, const double *value,
                     const double *x, double *y)
{
    /* by hand: omp parallel for schedule(dynamic, 64) */
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int k = start[i]; k < start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = 1 + sum / (start[i + 1] - start[i]);
    }
}

int main(int argc, char **argv)
{
    const int rows = argument(argc, argv, 1, 40000), rounds = argument(argc, argv, 2, 200);
    int *start = allocate(rows + 1, sizeof *start);
    for (int i = 0; i < rows; i++)
        start[i + 1] = start[i] + 2 + (int)(8 * noise(1, i)) + 4 * rows / (i + 50);
    const int entries = start[rows];
    int *column = allocate(entries, sizeof *column);
    double *value = random_doubles(2, entries), *x = random_doubles(3, rows);
    double *y = random_doubles(4, rows);
    for (int k = 0; k < entries; k++)
        column[k] = (int)(rows * noise(5, k));

    const double begin = now();
    for (int round = 0; round < rounds; round++) {
        multiply(rows, start, column, value, x, y);
        multiply(rows, start, column, value, y, x);
    }
    print_seconds_since(begin);

    PRINT_CHECKSUM(e, rows, x[e]);
    free(start);
    free(column);
    free(value);
    free(x);
    free(y);
    return 0;
}
