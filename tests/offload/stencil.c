// In 100 steps each grid crosses at most once each way, although the sweep lies in a callee, the
// pointers are swapped, a small loop sets the border, and the host looks at a probe and a sum.
// thresholds: default
// also: nvidia
// launches: 300
// bytes-to: 3 * 600 * 600 * 8 + 100 * 8
// bytes-from: 600 * 600 * 8 + 2 * 100 * 8
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 600 };

static void relax(int n, const double *source, const double *u, double *v)
{
    for (int i = 1; i < n - 1; i++) // expect: offload
        for (int j = 1; j < n - 1; j++)
            v[i * n + j] = source[i * n + j] + 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] +
                                                       u[i * n + j - 1] + u[i * n + j + 1]);
}

static void reflect(double *u)
{
    for (int i = 0; i < N; i++) // expect: offload
        u[i * N] = u[i * N + 1];
}

static double distance(int count, const double *u, const double *v)
{
    double most = 0;
    for (int i = 0; i < count; i++) // expect: offload
        most = fmax(most, fabs(u[i] - v[i]));
    return most;
}

int main(void)
{
    double *u = calloc(N * N, sizeof *u), *v = calloc(N * N, sizeof *v);
    double *source = calloc(N * N, sizeof *source);
    source[3 * N + 2] = 1;
    for (int t = 0; t < 100; t++) {
        relax(N, source, u, v);
        reflect(v);
        double *old = u;
        u = v;
        v = old;
        if (distance(N * N, u, v) < 1e-9)
            break;
        printf("%.12g\n", u[4 * N + 1]);
    }
    for (int i = 0; i < 12; i++)
        printf("%.12g\n", u[i * N + i / 2]);
    free(u);
    free(v);
    free(source);
    return 0;
}
