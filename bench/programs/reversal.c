/* reversal.c - Reverses the edges of a graph: the transpose of a matrix of sparse rows. */
#include "common.h"

static void reverse(int nodes, const int *start, const int *target, const float *weight, int *back,
                    int *source, float *moved)
{
    /* by hand, instead: by_hand(nodes, start, target, weight, back, source, moved) */
    const int edges = start[nodes];
    for (int node = 0; node < nodes + 2; node++)
        back[node] = 0;
    for (int k = 0; k < edges; k++)
        back[target[k] + 2]++;
    for (int node = 0; node < nodes; node++)
        back[node + 2] += back[node + 1];
    for (int node = 0; node < nodes; node++)
        for (int k = start[node]; k < start[node + 1]; k++) {
            const int at = back[target[k] + 1]++;
            source[at] = node;
            moved[at] = weight[k];
        }
}

int main(int argc, char **argv)
{
    const int nodes = argument(argc, argv, 1, 100000), rounds = argument(argc, argv, 2, 20);
    int *start = allocate(nodes + 1, sizeof *start);
    for (int node = 0; node < nodes; node++)
        start[node + 1] = start[node] + 5 + (int)(40 * noise(1, node));
    const int edges = start[nodes];
    int *target = allocate(edges, sizeof *target), *source = allocate(edges, sizeof *source);
    int *back = allocate(nodes + 2, sizeof *back);
    float *weight = random_floats(3, edges), *moved = random_floats(4, edges);
    for (int k = 0; k < edges; k++)
        source[k] = target[k] = (int)(nodes * (noise(2, k) + noise(5, k) / 65536));

    const double begin = now();
    for (int round = 0; round < rounds; round++)
        reverse(nodes, start, target, weight, back, source, moved);
    print_seconds_since(begin);

    PRINT_CHECKSUM(e, nodes + 1, back[e]);
    PRINT_CHECKSUM(e, edges, source[e] * (double)moved[e]);
    free(start);
    free(target);
    free(source);
    free(back);
    free(weight);
    free(moved);
    return 0;
}
