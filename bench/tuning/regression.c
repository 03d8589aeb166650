/* regression.c - Fits a logistic model to a table, after standardizing its columns. */
#include "../programs/common.h"

#include <math.h>

static void standardize(int rows, int columns, double *table)
{
    for (int c = 0; c < columns; c++) {
        double mean = 0, square = 0;
        for (int r = 0; r < rows; r++)
            mean += table[r * columns + c] / rows;
        for (int r = 0; r < rows; r++)
            square += (table[r * columns + c] - mean) * (table[r * columns + c] - mean);
        for (int r = 0; r < rows; r++)
            table[r * columns + c] = (table[r * columns + c] - mean) / sqrt(square / rows);
    }
}

int main(int argc, char **argv)
{
    const int rows = argument(argc, argv, 1, 2000), columns = argument(argc, argv, 2, 150);
    const int steps = argument(argc, argv, 3, 180);
    double *table = random_doubles(1, (size_t)rows * columns), *label = random_doubles(2, rows);
    double *weight = allocate(columns, sizeof *weight), *slope = allocate(columns, sizeof *slope);
    double *score = allocate(rows, sizeof *score), *miss = allocate(rows, sizeof *miss);

    const double start = now();
    standardize(rows, columns, table);
    double loss = 0;
    for (int step = 0; step < steps; step++) {
        for (int r = 0; r < rows; r++) {
            score[r] = 0;
            for (int c = 0; c < columns; c++)
                score[r] += table[r * columns + c] * weight[c];
        }
        for (int r = 0; r < rows; r++)
            miss[r] = 1 / (1 + exp(-score[r])) - label[r];
        for (int r = 0; r < rows; r++)
            loss += log(1 + exp(score[r])) - label[r] * score[r];
        for (int c = 0; c < columns; c++) {
            slope[c] = 0;
            for (int r = 0; r < rows; r++)
                slope[c] += table[r * columns + c] * miss[r];
        }
        for (int c = 0; c < columns; c++)
            weight[c] -= 0.1 * slope[c] / rows;
    }
    print_seconds_since(start);

    printf("loss %.17g\n", loss);
    PRINT_CHECKSUM(c, columns, weight[c]);
    free(table);
    free(label);
    free(weight);
    free(slope);
    free(score);
    free(miss);
    return 0;
}
