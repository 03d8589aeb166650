/* mirror.c - Transposes a square matrix in place. */
#include "common.h"

static void mirror(double *matrix, int size)
{
    /* by hand: omp parallel for schedule(dynamic, 64) */
    for (int i = 0; i < size; i++) {
        for (int j = i + 1; j < size; j++) {
            const double upper = matrix[i * size + j];
            matrix[i * size + j] = matrix[j * size + i];
            matrix[j * size + i] = upper;
        }
    }
}

int main(int argc, char **argv)
{
    const int size = argument(argc, argv, 1, 3000), turns = argument(argc, argv, 2, 15);
    double *matrix = random_doubles(1, (size_t)size * size);

    const double start = now();
    for (int turn = 0; turn < turns; turn++)
        mirror(matrix, size);
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, size, c, size, matrix[r * size + c]);
    free(matrix);
    return 0;
}
