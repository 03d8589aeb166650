/* common.h - What the benchmark programs share: inputs, a clock and a checksum.
 * A program prints `seconds T` for its hot part and `checksum X` for each result. The harness
 * turns each comment that starts with "by hand:" into a pragma for the hand-written version. */
#ifndef BENCH_PROGRAMS_COMMON_H
#define BENCH_PROGRAMS_COMMON_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline void print_seconds_since(double start)
{
    printf("seconds %.6f\n", now() - start);
}

/* Sizes come from the command line, so that no compiler knows them. */
static inline int argument(int argc, char **argv, int position, int usual)
{
    const long value = position < argc ? strtol(argv[position], NULL, 10) : usual;
    if (value < 1 || value > 1000000000) {
        fprintf(stderr, "%s: argument %d must be from 1 to 1000000000\n", argv[0], position);
        exit(2);
    }
    return (int)value;
}

static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

/* In [0, 1), with 16 bits: exact as a float too. Each stream is a different sequence. */
static inline double noise(unsigned stream, size_t index)
{
    unsigned bits = (unsigned)index * 2654435761u + stream * 974711u;
    bits = (bits ^ (bits >> 15)) * 1812433253u;
    bits = (bits ^ (bits >> 13)) * 1664525u;
    return (bits >> 16) / 65536.0;
}

static inline double *random_doubles(unsigned stream, size_t count)
{
    double *values = allocate(count, sizeof *values);
    size_t i;
    for (i = 0; i < count; i++)
        values[i] = noise(stream, i);
    return values;
}

static inline float *random_floats(unsigned stream, size_t count)
{
    float *values = allocate(count, sizeof *values);
    size_t i;
    for (i = 0; i < count; i++)
        values[i] = (float)noise(stream, i);
    return values;
}

/* Weights differ by position, so a misplaced value shows. They have both signs, so the sum stays
 * small and a few wrong values are not lost in it. */
#define PRINT_GRID_CHECKSUM(row, rows, column, columns, value)                     \
    do {                                                                           \
        double checksum = 0;                                                       \
        size_t row, column;                                                        \
        for (row = 0; row < (size_t)(rows); row++)                                 \
            for (column = 0; column < (size_t)(columns); column++)                 \
                checksum += (noise(99, row * (columns) + column) - 0.5) * (value); \
        printf("checksum %.17g\n", checksum);                                      \
    } while (0)

#define PRINT_CHECKSUM(index, count, value) PRINT_GRID_CHECKSUM(only_row, 1, index, count, value)

#endif
