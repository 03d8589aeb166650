/* photograph.c - Sharpens a picture, plane by plane. Only the input says how few planes it has. */
#include "../programs/common.h"

#include <math.h>

static void linearize(int planes, int size, const float *from, float *to)
{
    for (int p = 0; p < planes; p++)
        for (int at = 0; at < size; at++)
            to[p * size + at] = powf(from[p * size + at], 2.2f);
}

static void blur(int planes, int rows, int columns, const float *from, float *to)
{
    for (int p = 0; p < planes; p++)
        for (int r = 1; r < rows - 1; r++)
            for (int c = 1; c < columns - 1; c++) {
                const int at = (p * rows + r) * columns + c;
                to[at] = 0.2f * (from[at] + from[at - 1] + from[at + 1] + from[at - columns] +
                                 from[at + columns]);
            }
}

static void sharpen(int count, const float *blurred, float *picture)
{
    for (int at = 0; at < count; at++)
        picture[at] = fabsf(1.5f * picture[at] - 0.5f * blurred[at]);
}

static void measure(int planes, int size, const float *picture, float *peak)
{
    for (int p = 0; p < planes; p++) {
        float brightest = 0;
        for (int at = 0; at < size; at++)
            if (picture[p * size + at] > brightest)
                brightest = picture[p * size + at];
        peak[p] = brightest;
    }
}

static void develop(int planes, int size, const float *peak, const float *from, float *to)
{
    for (int p = 0; p < planes; p++)
        for (int at = 0; at < size; at++)
            to[p * size + at] = powf(tanhf(1.5f * from[p * size + at] / peak[p]), 0.45f);
}

int main(int argc, char **argv)
{
    const int planes = argument(argc, argv, 1, 3), rows = argument(argc, argv, 2, 300);
    const int columns = argument(argc, argv, 3, 400), passes = argument(argc, argv, 4, 20);
    const int size = rows * columns;
    float *picture = random_floats(1, (size_t)planes * size);
    float *linear = allocate((size_t)planes * size, sizeof *linear);
    float *blurred = allocate((size_t)planes * size, sizeof *blurred);
    float *peak = allocate(planes, sizeof *peak);

    const double start = now();
    for (int pass = 0; pass < passes; pass++) {
        linearize(planes, size, picture, linear);
        blur(planes, rows, columns, linear, blurred);
        sharpen(planes * size, blurred, linear);
        measure(planes, size, linear, peak);
        develop(planes, size, peak, linear, picture);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, planes * size, picture[e]);
    free(picture);
    free(linear);
    free(blurred);
    free(peak);
    return 0;
}
