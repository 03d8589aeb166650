// Private, last-value and reduction variables, also with no iterations, NaNs and infinities.
#include <math.h>
#include <stdio.h>

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

int i, j, k;
double t;
static double cube[9][9][9], v[500];

static void old_style(int n, int m)
{
    for (i = 0; i < n; i++) // expect: parallel
        for (j = 0; j < m; j++)
            for (k = 0; k < 9; k++) {
                t = i + j * k;
                cube[i][j][k] = t * t;
            }
    printf("%d %d %d %g\n", i, j, k, t);
}

static void extremes(double start, int n)
{
    double most = start, least = start, largest = start;
    for (int e = 0; e < n; e++) { // expect: parallel
        if (v[e] > most)
            most = v[e];
        least = v[e] < least ? v[e] : least;
        largest = fmax(largest, v[e]);
    }
    printf("%g %g %g\n", most, least, largest);
}

int main(void)
{
    old_style(9, 8);
    old_style(3, 0);
    old_style(0, 5);

    int sign;
    unsigned bits = 0, product = 1;
    unsigned char low = 7;
    long double wide = 1;
    for (int e = 499; e >= 0; e -= 1) { // expect: parallel
        if (e % 3)
            sign = 1;
        else
            sign = -1;
        v[e] = sign * e;
        bits ^= (unsigned)e * 77;
        product *= (unsigned)e | 1;
        low = low + e;
        wide -= e;
    }
    printf("%d %u %u %d %Lg\n", sign, bits, product, low, wide);

    v[100] = NAN;
    extremes(0, 500);
    extremes(NAN, 500);
    v[0] = v[1] = v[2] = -INFINITY;
    extremes(-INFINITY, 3);
    extremes(2, 0);
    show("cube", cube, sizeof cube);
    return 0;
}
