/* transpose.c - Turns an image of floats by quarter turns, each a transpose with a flip. */
#include "common.h"

static void turn(const float *from, float *to, int height, int width)
{
    /* by hand: omp parallel for */
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            to[x * height + (height - 1 - y)] = from[y * width + x];
}

int main(int argc, char **argv)
{
    const int height = argument(argc, argv, 1, 2048), width = argument(argc, argv, 2, 3000);
    const int half_turns = argument(argc, argv, 3, 3);
    const size_t pixels = (size_t)height * width;
    float *image = random_floats(1, pixels), *sideways = random_floats(2, pixels);

    const double start = now();
    for (int i = 0; i < half_turns; ++i) {
        turn(image, sideways, height, width);
        turn(sideways, image, width, height);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, pixels, image[e]);
    free(image);
    free(sideways);
    return 0;
}
