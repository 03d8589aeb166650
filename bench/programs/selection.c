/* selection.c - Lists, in order, the points that lie within a circle. */
#include "common.h"

static void select_near(int count, const float *x, const float *y, float reach, int *list,
                        int *listed)
{
    /* by hand, instead: select_by_hand(count, x, y, reach, list, listed) */
    int found = 0;
    for (int i = 0; i < count; i++)
        if (x[i] * x[i] + y[i] * y[i] < reach)
            list[found++] = i;
    *listed = found;
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 2000000), rounds = argument(argc, argv, 2, 50);
    float *x = random_floats(1, count), *y = random_floats(2, count);
    int *list = allocate(count, sizeof *list), listed = 0;
    long total = 0;

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        select_near(count, x, y, (float)(round + 1) / (float)rounds, list, &listed);
        total += listed;
    }
    print_seconds_since(start);

    printf("total %ld\n", total);
    PRINT_CHECKSUM(e, listed, list[e]);
    free(x);
    free(y);
    free(list);
    return 0;
}
