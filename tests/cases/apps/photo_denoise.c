// Removes noise from a grey-scale picture with an edge-preserving weighted window, applied three times.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char pixel;

#define RADIUS 4
#define SPAN (2 * RADIUS + 1)

static void draw_scene(pixel *p, int cols, int rows)
{
    unsigned noise = 77u;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            noise = noise * 1664525u + 1013904223u;
            *p++ = (pixel)(40 + 50 * ((r / 37 + c / 53) % 4) + (noise >> 27));
        }
}

/* Copies the picture into the middle of a larger one, repeating its rim. */
static void add_margin(const pixel *src, pixel *dst, int cols, int rows)
{
    for (int r = -RADIUS; r < rows + RADIUS; r++) {
        const pixel *from = src + cols * (r < 0 ? 0 : r >= rows ? rows - 1 : r);
        memset(dst, from[0], RADIUS);
        memcpy(dst + RADIUS, from, cols);
        memset(dst + RADIUS + cols, from[cols - 1], RADIUS);
        dst += cols + 2 * RADIUS;
    }
}

static void denoise(pixel *padded, pixel *result, int cols, int rows, int *nearness, int *likeness)
{
    int pitch = cols + 2 * RADIUS;
    int r, c, down, left, level, weight, mid;
    long mass, blend;
    pixel *look, *put = result;
    int *mask;

    for (r = 0; r < rows; r++) { // expect: parallel
        for (c = 0; c < cols; c++) {
            look = padded + r * pitch + c;
            mid = look[RADIUS * pitch + RADIUS];
            mask = nearness;
            mass = blend = 0;
            for (down = 0; down < SPAN; down++) {
                left = SPAN;
                while (left--) {
                    level = *look++;
                    weight = *mask++ * likeness[level - mid];
                    mass += weight;
                    blend += (long)weight * level;
                }
                look += pitch - SPAN;
            }
            *put++ = (pixel)((blend + mass / 2) / mass);
        }
    }
}

int main(void)
{
    int cols = 96, rows = 64;
    int nearness[SPAN * SPAN], table[511], *w = nearness;
    pixel *picture = malloc((size_t)cols * rows);
    pixel *padded = malloc((size_t)(cols + 2 * RADIUS) * (rows + 2 * RADIUS));
    unsigned long brightness = 0;
    unsigned digest = 0;

    if (!picture || !padded)
        exit(1);
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            *w++ = (int)(128.0 * exp(-(dx * dx + dy * dy) / 14.0));
    for (int d = -255; d <= 255; d++)
        table[d + 255] = (int)(128.0 * exp(-d * d / 500.0));
    draw_scene(picture, cols, rows);

    for (int pass = 0; pass < 3; pass++) { // expect: serial
        add_margin(picture, padded, cols, rows);
        denoise(padded, picture, cols, rows, nearness, table + 255);
    }

    for (pixel *p = picture; p < picture + cols * rows; p++) { // expect: serial
        brightness += *p;
        digest = (digest << 5 | digest >> 27) + *p;
    }
    printf("brightness %lu\n", brightness);
    printf("digest %u\n", digest);
    free(picture);
    free(padded);
    return 0;
}
