/* products.c - Matrix products as textbooks write them, for c2omp to translate. */
#include "bench/products.h"

void plain(int n, const Real *a, const Real *b, Real *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i * n + j] = 0;
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
        }
}

void transposed(int n, const Real *a, const Real *b, Real *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            Real sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[k * n + i] * b[j * n + k];
            c[i * n + j] = ALPHA * sum + BETA * c[i * n + j];
        }
}

void batch(int n, const Real *a, const Real *b, Real *c)
{
    const int m = n / BATCH_SPLIT;
    for (int p = 0; p < BATCH_SPLIT * BATCH_SPLIT; p++)
        for (int i = 0; i < m; i++)
            for (int k = 0; k < m; k++)
                for (int j = 0; j < m; j++)
                    c[(p * m + i) * m + j] += a[(p * m + i) * m + k] * b[(p * m + k) * m + j];
}

void rank_k(int n, const Real *a, const Real *b, Real *c)
{
    (void)b;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            c[i * n + j] *= BETA;
            for (int k = 0; k < n; k++)
                c[i * n + j] += ALPHA * a[i * n + k] * a[j * n + k];
        }
}

void rank_2k(int n, const Real *a, const Real *b, Real *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[j * n + k] + b[i * n + k] * a[j * n + k];
}

/* Of columns whose means are 0. */
void covariance(int n, const Real *a, const Real *b, Real *c)
{
    (void)b;
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++) {
            Real sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[k * n + i] * a[k * n + j];
            c[i * n + j] = sum / (Real)(n - 1);
        }
}

/* Only the lower triangle of `a` is stored. */
void symmetric(int n, const Real *a, const Real *b, Real *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            for (int k = 0; k <= i; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
            for (int k = i + 1; k < n; k++)
                c[i * n + j] += a[k * n + i] * b[k * n + j];
        }
}

void triangular(int n, const Real *a, const Real *b, Real *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            Real sum = 0;
            for (int k = i; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

void in_place(int n, const Real *a, const Real *b, Real *c)
{
    (void)b;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = i + 1; k < n; k++)
                c[i * n + j] += a[i * n + k] * c[k * n + j];
}

void integer(int n, const int *a, const int *b, int *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
