/* substitution.c - A triangular solve for many right-hand sides, on matrices held in structs. */
#include "common.h"

typedef struct {
    size_t rows, columns;
    double *data;
} Matrix;

#define AT(m, r, c) ((m)->data[(r) * (m)->columns + (c)])

static void solve_lower(const Matrix *lower, Matrix *sides)
{
    /* by hand: omp parallel for */
    for (size_t side = 0; side < sides->columns; side++)
        for (size_t row = 0; row < lower->rows; row++) {
            double rest = AT(sides, row, side);
            for (size_t known = 0; known < row; known++)
                rest -= AT(lower, row, known) * AT(sides, known, side);
            AT(sides, row, side) = rest / AT(lower, row, row);
        }
}

int main(int argc, char **argv)
{
    const size_t n = argument(argc, argv, 1, 1000), count = argument(argc, argv, 2, 700);
    Matrix lower = {n, n, random_doubles(1, n * n)};
    Matrix sides = {n, count, random_doubles(2, n * count)};
    for (size_t row = 0; row < n; row++)
        AT(&lower, row, row) += (double)n;

    const double start = now();
    solve_lower(&lower, &sides);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, n * count, sides.data[e]);
    free(lower.data);
    free(sides.data);
    return 0;
}
