/* Each thread counts the points of its own block, and then lists them. */
#include <omp.h>

static void select_by_hand(int count, const float *x, const float *y, float reach, int *list,
                           int *listed)
{
    int found_by[omp_get_max_threads()];
#pragma omp parallel
    {
        const int me = omp_get_thread_num(), team = omp_get_num_threads();
        const int from = (int)((long)count * me / team), to = (int)((long)count * (me + 1) / team);
        int found = 0;
#pragma omp simd reduction(+ : found)
        for (int i = from; i < to; i++)
            found += x[i] * x[i] + y[i] * y[i] < reach;
        found_by[me] = found;
#pragma omp barrier
        found = 0;
        for (int thread = 0; thread < me; thread++)
            found += found_by[thread];
        for (int i = from; i < to; i++)
            if (x[i] * x[i] + y[i] * y[i] < reach)
                list[found++] = i;
        if (me == team - 1)
            *listed = found;
    }
}
