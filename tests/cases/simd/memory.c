/* Strides, fields, and stores that may seem to change a pointer or a bound. */
#include <stdio.h>
#include <stdlib.h>

enum { MOST = 301 };

typedef struct {
    double x, y, z;
} Point;

typedef struct {
    int size, offset;
    unsigned char *pixels;
    int *counts;
    unsigned shift : 3;
} Image;

unsigned char *screen;
int screen_size, screen_offset = 9;

void downward(int n, double *out, const double *in)
{
    for (int i = n - 1; i >= 0; i--) // lanes: gcc
        out[i] += 2 * in[i];
}

double convolve(int n, const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i < n; i++) // lanes: gcc clang
        sum += a[n - 1 - i] * b[i];
    return sum;
}

void halve(int n, double *restrict out, const double *restrict in)
{
    for (int i = 0; i < n; i++) // lanes: gcc
        out[i] = in[2 * i] + in[2 * i + 1];
}

double inertia(int n, const Point *points)
{
    double sum = 0;
    for (int i = 0; i < n; i++) { // lanes: gcc clang
        const Point *point = &points[i];
        sum += point->x * point->x + point->y * point->y + point->z * point->z;
    }
    return sum;
}

void brighten(Image *image, const unsigned char *in)
{
    for (int i = 0; i < image->size; i++) // lanes: gcc clang
        image->pixels[i] = in[i] + image->offset;
}

void tally(Image *image, const unsigned char *in)
{
    for (int i = 0; i < image->size; i++) // lanes: gcc clang
        image->counts[i] += in[i] + image->offset;
}

void blend(const unsigned char *in)
{
    for (int i = 0; i < screen_size; i++) // lanes: gcc clang
        screen[i] = (screen[i] ^ in[i]) + screen_offset;
}

/* With no iterations, `image` may be null. */
void darken(int n, unsigned char *out, const Image *image)
{
    for (int i = 0; i < n; i++) // lanes: gcc clang
        out[i] = image->pixels[i] - image->offset;
}

/* No variable has the type of a bit-field. */
void dim(Image *image)
{
    for (int i = 0; i < image->size; i++) // lanes: none
        image->pixels[i] >>= image->shift;
}

/* If the arrays are the same, the second statement reads what the first wrote. */
void stretch(int n, Point *out, const Point *in)
{
    for (int i = 0; i < n; i++) { // lanes: none
        out[i].x = in[i].x + 1;
        out[i].y = in[i].x * in[i].y;
        out[i].z = in[i].y + in[i].z;
    }
}

double column(int n, const double *in)
{
    double sum = 0;
    for (int i = 0; i < n / 8; i++) // lanes: none
        sum += in[16 * i];
    return sum;
}

double sixteen_squares(const double *in)
{
    double sum = 0;
    for (int i = 0; i < 16; i++) // lanes: gcc
        sum += in[i] * in[i];
    return sum;
}

static void show(int n, const double *reals, const unsigned char *bytes, const int *integers)
{
    double mixed = 0;
    for (int i = 0; i < n; i++)
        mixed = mixed * 0.99 + reals[i] + bytes[i] + integers[i];
    printf(" %.7g", mixed);
}

/* However it starts, it is too short. */
static double small_triangle(int first)
{
    double a[4][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    for (int r = 1; r < 4; r++)
        for (int c = first + r; c < 4; c++) // lanes: none
            a[r][c] -= 0.5 * a[0][c];
    return a[1][3];
}

int main(void)
{
    static const int sizes[] = {0, 1, 7, 33, MOST};
    static double x[2 * MOST], y[2 * MOST];
    static unsigned char in[MOST], out[MOST + 1];
    static int counts[MOST];
    static Point points[MOST];
    for (int run = 0; run < 5; run++) {
        const int n = screen_size = sizes[run];
        Image image = {n, 5, out, counts, 1};
        for (int i = 0; i < 2 * n; i++) {
            in[i / 2] = (unsigned char)rand();
            x[i] = in[i / 2] / 16.0;
            points[i / 2] = (Point){x[i], i, 1};
        }
        screen = out;
        printf("%d at %d:", n, __LINE__);
        halve(n, y, x), brighten(&image, in), show(n, y, out, counts);
        downward(n, y, x), blend(in), dim(&image), tally(&image, in), show(n, y, out, counts);
        stretch(n, points, points), darken(n, out + 1, n ? &image : NULL), show(n, y, out, counts);
        darken(n, in, n ? &image : NULL), show(n, y, in, counts);
        printf(" %.7g %.7g %.7g\n", convolve(n, x, y), inertia(n, points), column(n, x));
    }

    /* The stores do reach the offset. */
    struct {
        unsigned char before[40];
        Image image;
    } both = {{0}, {48, 5, NULL, NULL, 0}};
    both.image.pixels = in;
    darken(48, (unsigned char *)&both, &both.image);
    printf("%d %d\n", both.image.size, both.image.offset);
    printf("%g\n", small_triangle(0) + small_triangle(1));
    return 0;
}
