/* factorization.c - A symmetric matrix as L D L', a column at a time. C89, global arrays. */
#include "common.h"

#define ORDER 1200

static double matrix[ORDER][ORDER];
static double diagonal[ORDER], scaled[ORDER];

static void factor(void)
{
    int row, column, k;
    double sum;

    for (column = 0; column < ORDER; column++) {
        diagonal[column] = matrix[column][column];
        for (k = 0; k < column; k++) {
            scaled[k] = matrix[column][k] * diagonal[k];
            diagonal[column] -= matrix[column][k] * scaled[k];
        }
        /* by hand: omp parallel for private(k, sum) */
        for (row = column + 1; row < ORDER; row++) {
            sum = 0.0;
            /* by hand: omp simd reduction(+ : sum) */
            for (k = 0; k < column; k++)
                sum += matrix[row][k] * scaled[k];
            matrix[row][column] = (matrix[row][column] - sum) / diagonal[column];
        }
    }
}

int main(void)
{
    int row, column;
    double start;

    for (row = 0; row < ORDER; row++)
        for (column = 0; column <= row; column++)
            matrix[row][column] = row == column ? ORDER : noise(row, column);

    start = now();
    factor();
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, ORDER, c, ORDER, r == c ? 0 : matrix[r][c]);
    PRINT_CHECKSUM(e, ORDER, diagonal[e]);
    return 0;
}
