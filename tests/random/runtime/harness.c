#ifndef ELEMENT
#define ELEMENT double
#endif
#include "harness.h"

#ifdef TRACED
#include "trace.h"
#else
#define trace_begin_run(grain)
#define trace_end_program(number)
#define trace_harness(address, size, writes)
#endif

enum { FAR = NEAR + 2 * REACH, FARTHER = NEAR + 4 * REACH, PICKS = 12 };

/* In a pool, a lies at NEAR. */
static const struct {
    int n, m, s, x, y;
} calls[] = {
    {9, 9, 1, FAR, FARTHER},    {9, 4, 2, FAR, FARTHER},  {5, 8, -1, FAR, FARTHER},
    {7, 7, 0, FAR, FAR},        {0, 5, 1, FAR, FARTHER},  {6, 0, 3, FAR, FARTHER},
    {8, 1, -9, FAR, NEAR + 7},  {9, 8, 9, NEAR, FAR},     {9, 5, 1, NEAR - 1, FAR},
    {8, 3, -2, NEAR + 1, NEAR}, {1, 9, 2, NEAR + 8, FAR}, {8, 8, 8, NEAR + 63, NEAR - 7},
};

static unsigned call_number, arrays_filled;
static unsigned long long digest;

void fill(T *array, int count)
{
    const unsigned offset = 977 * ++arrays_filled + 131 * call_number;
    for (int i = 0; i < count; i++)
        array[i] = (T)(((unsigned)i + offset) * 2654435761U >> 29);
    trace_harness(array, count * sizeof *array, true);
}

void fill_picks(int *picks)
{
    for (int i = 0; i < SIDE; i++) {
        const int kinds[] = {i * 5 % PICKS, i * i % 7, i % PICKS, i / 2, PICKS - 1 - i % PICKS};
        picks[i] = kinds[call_number % 5];
    }
    if (call_number >= 7)
        picks[calls[call_number].n - 1] = picks[0];
    trace_harness(picks, SIDE * sizeof *picks, true);
}

void fill_starts(int *starts)
{
    for (int i = 0; i < SIDE; i++)
        starts[i] = call_number % 2 ? 3 * i + i % 2 : i - i % 3 + 1;
    if (call_number % 3 == 1)
        starts[2 + call_number / 2] = 0;
    trace_harness(starts, SIDE * sizeof *starts, true);
}

/* Small whole numbers add up exactly in any order. Large floating ones, which only overlapping
 * matrices produce, do not, so they all count as equal. */
static inline unsigned long long whole(double value)
{
    const int is_inexact = (T)0.5 > 0 && !(value < 1e6 && value > -1e6);
    return is_inexact ? 1 : (unsigned long long)(long long)value;
}

void record(double value)
{
    digest = digest * 1000003 + whole(value);
}

void observe(const T *array, int count)
{
    unsigned long long sum = 0;
    for (int i = 0; i < count; i++)
        sum += whole(array[i]) * (((unsigned)i + 1) * 2654435761U);
    digest = digest * 1000003 + sum;
    trace_harness(array, count * sizeof *array, false);
}

void run(int number, Program *program)
{
    printf("program %d:", number);
    fflush(stdout);
    for (call_number = 0; call_number < sizeof calls / sizeof *calls; call_number++) {
        const unsigned i = call_number;
        digest = arrays_filled = 0;
        trace_begin_run(sizeof(T));
        program(calls[i].n, calls[i].m, calls[i].s, calls[i].x, calls[i].y);
        printf(" %llu", digest % 999983);
    }
    printf("\n");
    trace_end_program(number);
}
