/* Each thread adds up its own block, and then scans it from the sum of the blocks before. */
#include <omp.h>

static void accumulate_by_hand(int count, const int *size, long *offset, const double *signal,
                               double *area)
{
    long bytes_of[omp_get_max_threads()];
    double area_of[omp_get_max_threads()];
#pragma omp parallel
    {
        const long me = omp_get_thread_num(), team = omp_get_num_threads();
        const long from = count * me / team, to = count * (me + 1) / team;
        long bytes = 0;
        double sum = 0;
#pragma omp simd reduction(+ : bytes)
        for (long i = from; i < to; i++)
            bytes += size[i];
#pragma omp simd reduction(+ : sum)
        for (long i = from ? from : 1; i < to; i++)
            sum += 0.5 * (signal[i - 1] + signal[i]);
        bytes_of[me] = bytes;
        area_of[me] = sum;
#pragma omp barrier
        bytes = 0;
        sum = 0;
        for (long thread = 0; thread < me; thread++) {
            bytes += bytes_of[thread];
            sum += area_of[thread];
        }
        for (long i = from; i < to; i++) {
            offset[i] = bytes;
            bytes += size[i];
        }
        for (long i = from ? from : 1; i < to; i++)
            area[i] = sum += 0.5 * (signal[i - 1] + signal[i]);
    }
    area[0] = 0;
}
