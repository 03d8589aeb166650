/* totals.c - Running sums: where records begin, given their sizes, and the integral of a signal. */
#include "common.h"

static void accumulate(int count, const int *size, long *offset, const double *signal, double *area)
{
    /* by hand, instead: accumulate_by_hand(count, size, offset, signal, area) */
    long bytes = 0;
    for (int i = 0; i < count; i++) {
        offset[i] = bytes;
        bytes += size[i];
    }
    area[0] = 0;
    for (int i = 1; i < count; i++)
        area[i] = area[i - 1] + 0.5 * (signal[i - 1] + signal[i]);
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 600000), rounds = argument(argc, argv, 2, 400);
    int *size = allocate(count, sizeof *size);
    long *offset = allocate(count, sizeof *offset);
    double *signal = random_doubles(1, count), *area = random_doubles(2, count);
    for (int i = 0; i < count; i++)
        offset[i] = size[i] = (int)(1000 * noise(3, i));

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        size[round % count] += (int)(offset[count - 1] & 7);
        signal[round % count] += (long)area[count / 2] & 1;
        accumulate(count, size, offset, signal, area);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, offset[e]);
    PRINT_CHECKSUM(e, count, area[e]);
    free(size);
    free(offset);
    free(signal);
    free(area);
    return 0;
}
