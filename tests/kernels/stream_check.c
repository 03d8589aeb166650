/* stream_check.c - kernels/stream.c against a generator that takes one step at a time. */
#include "kernels/stream.c" /* NOLINT(bugprone-suspicious-include) */

#include <stdio.h>
#include <stdlib.h>

typedef c2omp_stream_word Word;

static Word step(const Word *constants, Word state)
{
    const unsigned __int128 whole = (unsigned __int128)constants[0] * state + constants[1];
    return (Word)(constants[2] ? whole % constants[2] : whole);
}

static void require(int holds, const Word *constants, long count)
{
    if (!holds) {
        printf("wrong for %llu s + %llu mod %llu, with %ld states\n", constants[0], constants[1],
               constants[2], count);
        exit(1);
    }
}

/* The row is just as long as it must be, so that a sanitizer sees any step beyond it. */
static void check(const Word *constants, Word seed, long count)
{
    const c2omp_stream_map map = c2omp_stream_new(constants[0], constants[1], constants[2]);
    Word *row = malloc(count ? (size_t)count * sizeof *row : 1), state = seed;
    c2omp_stream_spread(map, seed, count, row);
    for (long i = 0; i < count; i++, state = step(constants, state))
        require(row[i] == state, constants, count);
    const c2omp_stream_map leap = c2omp_stream_power(map, count);
    require(c2omp_stream_next(leap, seed) == state, constants, count);
    c2omp_stream_advance(leap, count, row, row);
    for (long i = 0; i < count; i++, state = step(constants, state))
        require(row[i] == state, constants, count);
    free(row);
}

int main(void)
{
    static const Word generators[][3] = {
        {6364136223846793005u, 1442695040888963407u, 0},
        {1220703125, 0, 1ull << 46},
        {25214903917, 11, 1ull << 48},
        {1664525, 1013904223, 1ull << 32},
        {16807, 0, 2147483647},
        {4294967290, 4294967290, 4294967291},
        {4294967294, 4294967294, 4294967295},
        {9301, 49297, 233280},
        {1000003, 999, 7},
        {0, 1, 3},
        {1, 1, 2},
    };
    static const long counts[] = {0, 1, 2, 3, 7, 8, 9, 63, 256, 257, 5001};
    for (size_t g = 0; g < sizeof generators / sizeof *generators; g++)
        for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
            check(generators[g], 1, counts[c]);
            check(generators[g], generators[g][2] - 1, counts[c]);
        }
    return !(c2omp_stream_real(0) == 0 && c2omp_stream_real((1ull << 52) - 1) == 0x1p52 - 1 &&
             c2omp_stream_is_whole(0, 8) && c2omp_stream_is_whole(7, 8) &&
             !c2omp_stream_is_whole(8, 8) && !c2omp_stream_is_whole(2.5, 8) &&
             !c2omp_stream_is_whole(-0.0, 8) && !c2omp_stream_is_whole(-1, 8) &&
             !c2omp_stream_is_whole(__builtin_nan(""), 8));
}
