/* smoothing.c - A recursive blur: a running average each way along every row, then every column. */
#include "common.h"

typedef struct {
    int width, height;
    float *pixels;
} Image;

static void smooth(Image *image, float keep)
{
    const int w = image->width, h = image->height;
    float *p = image->pixels;

    /* by hand: omp parallel for */
    for (int y = 0; y < h; y++) {
        float level = p[y * w];
        for (int x = 0; x < w; x++) {
            level = keep * level + (1 - keep) * p[y * w + x];
            p[y * w + x] = level;
        }
        for (int x = w - 1; x >= 0; x--) {
            level = keep * level + (1 - keep) * p[y * w + x];
            p[y * w + x] = level;
        }
    }
    /* by hand: omp parallel for */
    for (int x = 0; x < w; x++) {
        float level = p[x];
        for (int y = 0; y < h; y++) {
            level = keep * level + (1 - keep) * p[y * w + x];
            p[y * w + x] = level;
        }
        for (int y = h - 1; y >= 0; y--) {
            level = keep * level + (1 - keep) * p[y * w + x];
            p[y * w + x] = level;
        }
    }
}

int main(int argc, char **argv)
{
    Image image = {argument(argc, argv, 1, 2560), argument(argc, argv, 2, 1440), NULL};
    const int passes = argument(argc, argv, 3, 4);
    const size_t count = (size_t)image.width * image.height;
    image.pixels = random_floats(1, count);

    const double start = now();
    for (int pass = 0; pass < passes; pass++)
        smooth(&image, 0.6f);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, image.pixels[e]);
    free(image.pixels);
    return 0;
}
