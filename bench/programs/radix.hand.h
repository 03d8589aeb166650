/* Each thread counts its own block, and then places it. */
#include <omp.h>

static void sort_by_hand(const unsigned *key, const int *row, unsigned *key_out, int *row_out,
                         int count, int shift)
{
    int counts[omp_get_max_threads()][256];
#pragma omp parallel
    {
        const int me = omp_get_thread_num(), team = omp_get_num_threads();
        int next[256] = {0}, below = 0;
#pragma omp for schedule(static) nowait
        for (int i = 0; i < count; i++)
            next[key[i] >> shift & 255]++;
        for (int digit = 0; digit < 256; digit++)
            counts[me][digit] = next[digit];
#pragma omp barrier
        for (int digit = 0; digit < 256; digit++)
            for (int thread = 0; thread < team; thread++) {
                if (thread == me)
                    next[digit] = below;
                below += counts[thread][digit];
            }
#pragma omp for schedule(static)
        for (int i = 0; i < count; i++) {
            const int at = next[key[i] >> shift & 255]++;
            key_out[at] = key[i];
            row_out[at] = row[i];
        }
    }
}
