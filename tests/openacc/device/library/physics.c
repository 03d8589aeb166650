#include "physics.h"

double gravity;
static double offset = 1;
#pragma acc declare copyin(offset)
static const double factors[2] = {1, 2};

double weight(double mass)
{
    return mass * gravity * factors[mass > 2] + offset;
}

/* The host's kernel for this would not build for a device. */
void product(int n, const double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

void fill(double *row, int n)
{
#pragma acc loop vector
    for (int j = 0; j < n; j++)
        row[j] = weight(j);
}

void set_offset(double value)
{
    offset = value;
#pragma acc update device(offset)
    offset = -1;
}
