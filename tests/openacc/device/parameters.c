/* A data clause that names an array parameter means the array. */
// also: host nvidia
#include "check.h"

#ifndef N
#define N 6
#endif

static void add_rows(int n, const double a[N][N], double sums[n], double work[n + 1])
{
#pragma acc data copyin(a) copyout(sums) create(work)
    {
#pragma acc parallel loop present(a, work)
        for (int i = 0; i < n; i++) { /* expect: offload */
            work[i + 1] = 0;
            for (int j = 0; j < N; j++)
                work[i + 1] += a[i][j];
        }
#pragma acc kernels
        for (int i = 0; i < n; i++) /* expect: offload */
            sums[i] = work[i + 1];
    }
}

static void negate(double v[static N])
{
#pragma acc enter data copyin(v)
#pragma acc parallel loop
    for (int i = 0; i < N; i++) /* expect: offload */
        v[i] = -v[i];
#pragma acc update self(v)
#pragma acc exit data delete(v)
}

int main(void)
{
    double a[N][N], sums[N], work[N + 1];
    for (int i = 0; i < N * N; i++)
        a[i / N][i % N] = i / N;
    add_rows(N, a, sums, work);
    negate(sums);
    CHECK(sums[1] == -N && sums[N - 1] == -N * (N - 1));
    return 0;
}
