// flags: --kernels=none --restructure=none
#include <math.h>

void blur(int n, int m, double *restrict to, const double *restrict from)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 0; j < m; j++)
            to[i * m + j] = 0.5 * (from[(i - 1) * m + j] + from[(i + 1) * m + j]);
}

static float table[500][400];

/* Strides, a gather, a branch, library calls and a sum, at sizes that are known. */
void spread(float *restrict sums, const float *restrict weights, const int *restrict which)
{
    for (int j = 0; j < 400; j++) {
        float sum = 0;
        for (int i = 0; i < 500; i++)
            sum += table[i][j] > 0 ? sqrtf(table[i][j]) : expf(weights[which[i]]) / 3;
        sums[j] = sum;
    }
}
