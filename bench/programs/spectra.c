/* spectra.c - Blurs an image through its spectrum: radix-2 passes over its rows and its columns. */
#include "common.h"

#include <math.h>

typedef struct {
    double re, im;
} Complex;

static void transform(Complex *x, int n, const Complex *roots, double sign)
{
    for (int i = 1, j = 0; i < n; i++) {
        int bit = n / 2;
        for (; j & bit; bit /= 2)
            j ^= bit;
        j |= bit;
        if (i < j) {
            const Complex held = x[i];
            x[i] = x[j];
            x[j] = held;
        }
    }
    for (int half = 1; half < n; half *= 2)
        for (int first = 0; first < n; first += 2 * half)
            for (int k = 0; k < half; k++) {
                const Complex w = {roots[half + k].re, sign * roots[half + k].im};
                const Complex a = x[first + k], b = x[first + half + k];
                const Complex t = {w.re * b.re - w.im * b.im, w.re * b.im + w.im * b.re};
                x[first + k] = (Complex){a.re + t.re, a.im + t.im};
                x[first + half + k] = (Complex){a.re - t.re, a.im - t.im};
            }
}

static void transform_image(Complex *image, int n, const Complex *roots, double sign)
{
    Complex column[n];

    /* by hand: omp parallel for */
    for (int r = 0; r < n; r++)
        transform(image + r * n, n, roots, sign);
    /* by hand: omp parallel for private(column) */
    for (int c = 0; c < n; c++) {
        for (int r = 0; r < n; r++)
            column[r] = image[r * n + c];
        transform(column, n, roots, sign);
        for (int r = 0; r < n; r++)
            image[r * n + c] = column[r];
    }
}

int main(int argc, char **argv)
{
    const int rounds = argument(argc, argv, 2, 24);
    int n = 2;
    while (n < argument(argc, argv, 1, 512))
        n *= 2;
    Complex *image = allocate((size_t)n * n, sizeof *image), *roots = allocate(n, sizeof *roots);
    double *gain = allocate(n, sizeof *gain);
    for (int half = 1; half < n; half *= 2)
        for (int k = 0; k < half; k++)
            roots[half + k] = (Complex){cos(acos(-1) * k / half), sin(acos(-1) * k / half)};
    for (int i = 0; i < n; i++)
        gain[i] = (0.99 + 0.01 * cos(2 * acos(-1) * i / n)) / n;
    for (int i = 0; i < n * n; i++)
        image[i].re = noise(1, i);

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        transform_image(image, n, roots, -1);
        /* by hand: omp parallel for */
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                image[r * n + c].re *= gain[r] * gain[c];
                image[r * n + c].im *= gain[r] * gain[c];
            }
        transform_image(image, n, roots, 1);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(i, n * n, image[i].re);
    free(image);
    free(roots);
    free(gain);
    return 0;
}
