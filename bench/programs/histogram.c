/* histogram.c - Evens out the brightness of an image: a histogram, its running sum, a look-up. */
#include "common.h"

#define LEVELS 256

static void equalize(unsigned char *pixels, long count)
{
    long seen[LEVELS] = {0}, below = 0, i;
    unsigned char replacement[LEVELS];
    int level;

    /* by hand: omp parallel for reduction(+ : seen) */
    for (i = 0; i < count; i++)
        seen[pixels[i]]++;
    for (level = 0; level < LEVELS; level++) {
        below += seen[level];
        replacement[level] = (unsigned char)(below * (LEVELS - 1) / count);
    }
    /* by hand: omp parallel for firstprivate(pixels, replacement) */
    for (i = 0; i < count; i++)
        pixels[i] = replacement[pixels[i]];
}

int main(int argc, char **argv)
{
    long count = argument(argc, argv, 1, 8000000), i;
    int passes = argument(argc, argv, 2, 40), pass;
    unsigned char *pixels = allocate(count, 1);
    double start;

    for (i = 0; i < count; i++)
        pixels[i] = (unsigned char)(LEVELS * noise(1, i) * noise(2, i));

    start = now();
    for (pass = 0; pass < passes; pass++)
        equalize(pixels, count);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, pixels[e]);
    free(pixels);
    return 0;
}
