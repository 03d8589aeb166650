/* OpenMP's directives just above and below OpenACC's keep their meaning. */
// also: host
#include "check.h"

enum { N = 100 };
static int a[N], b[N];

int main(void)
{
    int t = 0, entries = 0;
#pragma omp barrier
#pragma acc kernels
    for (int i = 0; i < N; i++) /* expect: offload */
        a[i] = i;
#pragma omp single
#pragma acc parallel loop private(t)
    for (int i = 0; i < N; i++) { /* expect: offload */
        t = a[i];
        a[i] = 2 * t;
    }
#pragma omp flush
#pragma omp critical
#pragma acc parallel loop
    for (int i = 0; i < N; i++) /* expect: offload */
        a[i]++;
#pragma omp sections
    {
#pragma omp section
#pragma acc parallel loop
        for (int i = 0; i < N; i++) /* expect: offload */
            a[i]++;
#pragma omp section
#pragma acc data copy(b)
#pragma acc parallel loop
        for (int i = 0; i < N; i++) /* expect: offload */
            b[i] = 5;
    }
    CHECK(a[N - 1] == 2 * N && b[N - 1] == 5);

#pragma acc data copyin(a)
#pragma omp parallel num_threads(2) reduction(+:entries)
    entries++;
    CHECK(entries >= 1);
    return 0;
}
