/* columns.c - Gives each column of a table mean 0 and variance 1, walking down the columns. */
#include "common.h"

#include <math.h>

static void standardize(size_t rows, size_t columns, const double *table, double *scores)
{
    /* by hand: omp parallel for */
    for (size_t c = 0; c < columns; c++) {
        double mean = 0, squares = 0;
        for (size_t r = 0; r < rows; r++)
            mean += table[r * columns + c];
        mean /= (double)rows;
        for (size_t r = 0; r < rows; r++) {
            const double offset = table[r * columns + c] - mean;
            squares += offset * offset;
        }
        const double scale = 1 / sqrt(squares / (double)rows);
        for (size_t r = 0; r < rows; r++)
            scores[r * columns + c] = (table[r * columns + c] - mean) * scale;
    }
}

int main(int argc, char **argv)
{
    const size_t rows = argument(argc, argv, 1, 4000), columns = argument(argc, argv, 2, 1500);
    const int passes = argument(argc, argv, 3, 2);
    double *table = random_doubles(1, rows * columns), *scores = random_doubles(2, rows * columns);

    const double start = now();
    for (int pass = 0; pass < passes; pass++) {
        standardize(rows, columns, table, scores);
        standardize(rows, columns, scores, table);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, rows * columns, table[e]);
    free(table);
    free(scores);
    return 0;
}
