// Parallel loops that must stay on the host, and why.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 16 };

typedef struct {
    double *data;
    double sum;
} Row;

static double x[N + 1], y[N], *pointers[N], *ragged[N];
static int keys[N];
static char names[N][8];

static double *current = x;

static double at(int i)
{
    return current[i];
}

static void gather(const double *values)
{
    for (int i = 0; i < N; i++) // expect: host "cannot be bounded"
        y[i] = values[keys[i]];
}

/* Only the first few of these exist. */
static void mask(double *few)
{
    for (int i = 0; i < N; i++) // expect: host "cannot be bounded"
        if (keys[i] == 0)
            few[i] = 1;
}

int main(void)
{
    static Row rows[N];
    int best = 0;
    for (int i = 0; i < N; i++) // expect: offload
        keys[i] = i, x[i] = i * 5 % 7;
    gather(x + 1);
    mask(y + N - 1);
    for (int i = 0; i < N; i++) // expect: host "on a device"
        pointers[i] = &x[i];
    for (int i = 0; i < N; i++) // expect: host "'calloc' is not to be had"
        rows[i].data = ragged[i] = calloc(i + 1, sizeof(double));
    for (int i = 0; i < N; i++) // expect: host "cannot be bounded"
        for (int j = 0; j <= i; j++)
            ragged[i][j] = i + j;
    for (int i = 0; i < N; i++) // expect: host "writes to structs whose pointers"
        rows[i].sum = rows[N - 1].data[i];
    for (int i = 0; i < N; i++) // expect: host "has no like on a device"
        y[i] += (double)(x[i] / 3.0L);
    for (int i = 0; i < N; i++) // expect: host "'strlen' is not to be had"
        keys[i] += (int)strlen(names[i]);
    for (int i = 0; i < N; i++) { // expect: host "may not fit on the stack"
        double large[5000];
        large[i] = x[i];
        y[i] += large[i];
    }
    for (int i = 0; i < N; i++) // expect: host "cannot be declared for the device"
        y[i] += at(i);
    for (int i = 0; i < N; i++) // expect: host "combined in order"
        if (x[i] > x[best])
            best = i;
    for (int i = 0; i < N; i++)
        printf("%d %d %g %g %g\n", best, keys[i], y[i], *pointers[i], rows[i].sum);
    return 0;
}

/* A launch for each sample would take far longer than the host's threads do. */
void add_samples(int samples, double sums[4][3])
{
    for (int i = 0; i < samples; i++) // expect: host "would need its own 'sums'"
        for (int j = 0; j < 3; j++) // expect: host "inside"
            sums[keys[i] & 3][j] += x[i] * j;
}
