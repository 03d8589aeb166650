/* A kernel file with headers. */
#define _GNU_SOURCE
#include <math.h>
#include <stdlib.h>
#include <time.h>
#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_max_threads() 1
#endif

extern int kernel_runs;
static int rem;

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

size_t sort(double *items, size_t count)
{
    rem = div(omp_get_max_threads(), 1).rem;
    kernel_runs += (int)sqrt(M_PI) + rem;
    qsort(items, count, sizeof *items, compare);
    return count;
}
