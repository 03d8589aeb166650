/* Radix-2 transforms in place, over rows and columns, as people write them. */
// rehearsals: 1111111111
#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SIDE
#define SIDE 16
#endif
#define PI 3.14159265358979323846
// also-build: -DSIDE=8

typedef struct {
    float re, im;
} Complex;

static void fft_c99(double complex *a, int n, int is_inverse)
{
    assert(n > 0);
    for (int i = 1, j = 0; i < n; i++) {
        int bit = n >> 1;
        for (; j & bit; bit >>= 1)
            j ^= bit;
        j ^= bit;
        if (i < j) {
            double complex t = a[i];
            a[i] = a[j];
            a[j] = t;
        }
    }
    for (int len = 2; len <= n; len <<= 1) {
        double complex root = cexp((is_inverse ? 2 : -2) * PI * I / len);
        for (int i = 0; i < n; i += len) {
            double complex w = 1;
            for (int j = 0; j < len / 2; j++) {
                double complex u = a[i + j], v = a[i + j + len / 2] * w;
                a[i + j] = u + v;
                a[i + j + len / 2] = u - v;
                w *= root;
            }
        }
    }
    if (is_inverse)
        for (int i = 0; i < n; i++)
            a[i] /= n;
}

static void plane_c99(double complex *image, int rows, int columns)
{
    double complex *column = malloc(rows * sizeof *column);
    for (int r = 0; r < rows; r++) // expect: parallel
        fft_c99(image + r * columns, columns, 0);
    for (int c = 0; c < columns; c++) { // expect: parallel
        for (int r = 0; r < rows; r++)
            column[r] = image[r * columns + c];
        fft_c99(column, rows, 1);
        for (int r = 0; r < rows; r++)
            image[r * columns + c] = column[r];
    }
    printf("last column %.6f\n", creal(column[1]));
    free(column);
}

static Complex sum(Complex a, Complex b)
{
    return (Complex){a.re + b.re, a.im + b.im};
}

static Complex difference(Complex a, Complex b)
{
    return (Complex){a.re - b.re, a.im - b.im};
}

static void swap(Complex *a, Complex *b)
{
    Complex t = *a;
    *a = *b;
    *b = t;
}

static unsigned reversed(unsigned x, int bits)
{
    unsigned result = 0;
    while (bits--) {
        result = result << 1 | (x & 1);
        x >>= 1;
    }
    return result;
}

static void fft_strided(Complex *x, unsigned n, unsigned stride)
{
    const int bits = (int)log2(n);
    for (unsigned i = 0; i < n; i++) {
        unsigned j = reversed(i, bits);
        if (j <= i)
            continue;
        swap(&x[i * stride], &x[j * stride]);
    }
    for (int s = 1; s <= bits; s++) {
        unsigned m = (unsigned)pow(2, s);
        for (unsigned k = 0; k < n; k += m)
            for (unsigned j = 0; j < m / 2; j++) {
                Complex *p = &x[(k + j) * stride], *q = p + m / 2 * stride;
                float c = (float)cos(2 * PI * j / m), d = (float)-sin(2 * PI * j / m);
                Complex t = {c * q->re - d * q->im, c * q->im + d * q->re};
                *q = difference(*p, t);
                *p = sum(*p, t);
            }
    }
}

static Complex cube[4][SIDE][SIDE];

static void transform_cube(void)
{
    for (unsigned z = 0; z < 4; z++) // expect: parallel
        for (unsigned y = 0; y < SIDE; y++)
            fft_strided(cube[z][y], SIDE, 1);
    for (int x = SIDE - 1; x >= 0; x--) // expect: parallel
        for (int z = 0; z < 4; z++)
            fft_strided(&cube[z][0][x], SIDE, SIDE);
    for (int line = 0; line < SIDE * SIDE; line++) // expect: parallel
        fft_strided((Complex *)cube + line, 4, SIDE * SIDE);
}

typedef struct {
    int n;
    int *order;
    double *cosines, *sines;
} Plan;

static void fft_split(const Plan *plan, double *re, double *im)
{
    int i, j, half;
    double t;
    for (i = 0; i < plan->n; i++)
        if ((j = plan->order[i]) > i) {
            t = re[i], re[i] = re[j], re[j] = t;
            t = im[i], im[i] = im[j], im[j] = t;
        }
    half = 1;
    do {
        const int step = plan->n / (2 * half);
        for (j = 0; j < half; j++)
            for (i = j; i < plan->n; i += 2 * half) {
                const double c = plan->cosines[j * step], s = plan->sines[j * step];
                const double tr = c * re[i + half] + s * im[i + half];
                const double ti = c * im[i + half] - s * re[i + half];
                re[i + half] = re[i] - tr;
                im[i + half] = im[i] - ti;
                re[i] += tr;
                im[i] += ti;
            }
        half += half;
    } while (half < plan->n);
}

static void plane_split(const Plan *plan, double **re, double **im)
{
    int r, c;
    double column_re[SIDE], column_im[SIDE];
    for (r = 0; r < plan->n; r++) // expect: parallel
        fft_split(plan, re[r], im[r]);
    for (c = 0; c < plan->n; c++) { // expect: parallel
        for (r = 0; r < plan->n; r++) {
            column_re[r] = re[r][c];
            column_im[r] = im[r][c];
        }
        fft_split(plan, column_re, column_im);
        for (r = 0; r < plan->n; r++) {
            re[r][c] = column_re[r];
            im[r][c] = column_im[r];
        }
    }
}

/* Windows that overlap, a pointer that walks, and a spectrum that all frames add to. */
static void spectrum(const double *signal, int frames, double *peaks)
{
    static double complex frame[SIDE];
    double power[SIDE] = {0};
    for (int f = 0; f < frames; f++, signal += SIDE / 2) { // expect: parallel
        memset(frame, 0, sizeof frame);
        for (int i = 0; i < SIDE - 2; i++)
            frame[i] = signal[i];
        fft_c99(frame, SIDE, 0);
        peaks[f] = 0;
        for (int i = 0; i < SIDE; i++) {
            power[i] += cabs(frame[i]);
            if (cabs(frame[i]) > peaks[f])
                peaks[f] = cabs(frame[i]);
        }
    }
    printf("power %.6f %.6f\n", power[0], power[3]);
}

static double sample(int i)
{
    return i * 37 % 11 - 5 + i % 3;
}

int main(void)
{
    static double complex image[8 * 32];
    static double signal[13 * SIDE], peaks[24], cosines[SIDE], sines[SIDE];
    double *re[SIDE], *im[SIDE];
    int order[SIDE];
    const Plan plan = {SIDE, order, cosines, sines};
    for (int i = 0; i < 8 * 32; i++)
        image[i] = sample(i) + sample(i + 5) * I;
    plane_c99(image, 8, 32);
    plane_c99(image, 32, 8);
    plane_c99(image + 3, 2, 1);
    for (int i = 0; i < 8 * 32; i += 9)
        printf("%.6f %.6f\n", creal(image[i]), cimag(image[i]));

    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        cube[i / (SIDE * SIDE)][i / SIDE % SIDE][i % SIDE] = (Complex){(float)sample(i), 1};
    transform_cube();
    for (int i = 0; i < SIDE; i++)
        printf("%.3f %.3f\n", cube[i % 4][i][3].re, cube[1][SIDE - 1 - i][i].im);

    for (int i = 0; i < SIDE; i++) {
        order[i] = (int)reversed(i, (int)log2(SIDE));
        cosines[i] = cos(2 * PI * i / SIDE);
        sines[i] = sin(2 * PI * i / SIDE);
        re[i] = malloc(SIDE * sizeof **re);
        im[i] = calloc(SIDE, sizeof **im);
        for (int j = 0; j < SIDE; j++)
            re[i][j] = sample(i * SIDE + j);
    }
    plane_split(&plan, re, im);
    for (int i = 0; i < SIDE; i++) {
        printf("%.6f %.6f\n", re[i][SIDE - 1 - i], im[i][2]);
        free(re[i]);
        free(im[i]);
    }

    for (int i = 0; i < 13 * SIDE; i++)
        signal[i] = sample(i);
    spectrum(signal, 24, peaks);
    for (int f = 0; f < 24; f++)
        printf("%.6f\n", peaks[f]);
    return 0;
}
