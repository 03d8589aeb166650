/* convolution.c - Filters an image of bytes with an integer mask whose size is not a constant. */
#include "common.h"

#include <stdint.h>

static uint8_t to_byte(int value)
{
    return value < 0 ? 0 : value > 255 ? 255 : (uint8_t)value;
}

static void convolve(int width, int height, const uint8_t *in, uint8_t *out, int side,
                     const int *mask)
{
    /* by hand: omp parallel for */
    for (int y = 0; y <= height - side; y++)
        for (int x = 0; x <= width - side; x++) {
            int total = 0;
            for (int dy = 0; dy < side; dy++)
                for (int dx = 0; dx < side; dx++)
                    total += mask[dy * side + dx] * in[(y + dy) * width + x + dx];
            out[y * width + x] = to_byte(total / 256);
        }
}

int main(int argc, char **argv)
{
    const int width = argument(argc, argv, 1, 3000), height = argument(argc, argv, 2, 3000);
    const int side = argument(argc, argv, 3, 7);
    const size_t count = (size_t)width * height;
    uint8_t *in = allocate(count, 1), *out = allocate(count, 1);
    int *mask = allocate((size_t)side * side, sizeof *mask);
    for (size_t i = 0; i < count; i++)
        in[i] = out[i] = (uint8_t)(256 * noise(1, i));
    for (int i = 0; i < side * side; i++)
        mask[i] = (int)(20 * noise(2, i)) - 4;

    const double start = now();
    convolve(width, height, in, out, side, mask);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, out[e]);
    free(in);
    free(out);
    free(mask);
    return 0;
}
