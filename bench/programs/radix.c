/* radix.c - Sorts keys with their row numbers, a byte at a time. */
#include "common.h"

#include <string.h>

static void sort_by_byte(const unsigned *key, const int *row, unsigned *key_out, int *row_out,
                         int count, int shift)
{
    /* by hand, instead: sort_by_hand(key, row, key_out, row_out, count, shift) */
    int next[256] = {0}, below = 0;
    for (int i = 0; i < count; i++)
        next[key[i] >> shift & 255]++;
    for (int digit = 0; digit < 256; digit++) {
        const int here = next[digit];
        next[digit] = below;
        below += here;
    }
    for (int i = 0; i < count; i++) {
        const int at = next[key[i] >> shift & 255]++;
        key_out[at] = key[i];
        row_out[at] = row[i];
    }
}

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 3000000), rounds = argument(argc, argv, 2, 8);
    unsigned *key = allocate(count, sizeof *key), *spare_key = allocate(count, sizeof *key);
    int *row = allocate(count, sizeof *row), *spare_row = allocate(count, sizeof *row);
    for (int i = 0; i < count; i++) {
        key[i] = (unsigned)(65536 * noise(1, i)) << 16 | (unsigned)(65536 * noise(2, i));
        row[i] = i;
    }
    memcpy(spare_key, key, count * sizeof *key);
    memcpy(spare_row, row, count * sizeof *row);

    const double start = now();
    for (int round = 0; round < rounds; round++)
        for (int shift = 0; shift < 32; shift += 16) {
            sort_by_byte(key, row, spare_key, spare_row, count, shift);
            sort_by_byte(spare_key, spare_row, key, row, count, shift + 8);
        }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, row[e]);
    free(key);
    free(spare_key);
    free(row);
    free(spare_row);
    return 0;
}
