/* alignment.c - Edit distances of strings, by filling in a table of ints.
 * Each cell needs three earlier ones and all pairs share the table: no pragma fits by hand. */
#include "common.h"

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int edit_distance(const char *s, const char *t, int n, int *cost)
{
    const int stride = n + 1;
    for (int i = 0; i <= n; i++)
        cost[i] = cost[i * stride] = i;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            const int replace = cost[(i - 1) * stride + j - 1] + (s[i - 1] != t[j - 1]);
            const int skip = least(cost[(i - 1) * stride + j], cost[i * stride + j - 1]) + 1;
            cost[i * stride + j] = least(replace, skip);
        }
    return cost[n * stride + n];
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 3000), pairs = argument(argc, argv, 2, 16);
    const size_t letters = (size_t)n * (pairs + 1), cells = (size_t)(n + 1) * (n + 1);
    char *genome = allocate(letters, 1);
    int *cost = allocate(cells, sizeof *cost);
    long total = 0;
    for (size_t i = 0; i < letters; i++)
        genome[i] = "ACGT"[(int)(4 * noise(1, i))];

    const double start = now();
    for (int pair = 0; pair < pairs; pair++)
        total += edit_distance(genome + pair * n, genome + (pair + 1) * n, n, cost);
    print_seconds_since(start);

    printf("edits %ld\n", total);
    PRINT_CHECKSUM(e, cells, cost[e]);
    free(genome);
    free(cost);
    return 0;
}
