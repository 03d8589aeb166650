/* Each thread counts the edges of its own nodes, and then places them. */
#include <omp.h>
#include <stdlib.h>

static void by_hand(int nodes, const int *start, const int *target, const float *weight, int *back,
                    int *source, float *moved)
{
    const int team = omp_get_max_threads();
    int *counts = calloc((size_t)team * nodes, sizeof *counts), below = 0;
    if (!counts)
        abort();
#pragma omp parallel for schedule(static)
    for (long block = 0; block < team; block++)
        for (int k = start[nodes * block / team]; k < start[nodes * (block + 1) / team]; k++)
            counts[block * nodes + target[k]]++;
    for (int node = 0; node < nodes; node++) {
        back[node] = below;
        for (long block = 0; block < team; block++) {
            const int here = counts[block * nodes + node];
            counts[block * nodes + node] = below;
            below += here;
        }
    }
    back[nodes] = back[nodes + 1] = below;
#pragma omp parallel for schedule(static)
    for (long block = 0; block < team; block++) {
        int *next = counts + block * nodes;
        const int end = (int)(nodes * (block + 1) / team);
        for (int node = (int)(nodes * block / team); node < end; node++)
            for (int k = start[node]; k < start[node + 1]; k++) {
                const int at = next[target[k]]++;
                source[at] = node;
                moved[at] = weight[k];
            }
    }
    free(counts);
}
