/* mandelbrot.c - Escape times over the upper half of the set: rows of very uneven cost. */
#include "common.h"

static int escape_time(double real, double imaginary, int limit)
{
    double x = 0, y = 0;
    int steps = 0;
    while (steps < limit && x * x + y * y <= 4) {
        const double next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
        steps++;
    }
    return steps;
}

int main(int argc, char **argv)
{
    const int width = argument(argc, argv, 1, 1400), height = argument(argc, argv, 2, 700);
    const int limit = argument(argc, argv, 3, 300);
    int *picture = allocate((size_t)width * height, sizeof *picture);

    const double start = now();
    /* by hand: omp parallel for schedule(dynamic) */
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            picture[row * width + column] =
                escape_time(2.5 * column / width - 2, 1.25 * row / height, limit);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, width * height, picture[e]);
    free(picture);
    return 0;
}
