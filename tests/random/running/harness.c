#ifndef ELEMENT
#define ELEMENT int
#endif
#include "harness.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { A, KEY, NEXT, START, OUT, MORE, ARRAY_COUNT } Array;

enum { ROOM = 1000, MARGIN = 3000, POOL = 2 * MARGIN + ARRAY_COUNT * ROOM, REALS = 2 * MARGIN };

/* How the cursors and keys begin. */
typedef enum { RISING, FALLING, SHUFFLED, CROWDED, NEGATIVE_KEYS, ONE_KEY, CANCELLING } Layout;

/* The array `moved` begins `shift` elements into the array `onto`. */
static const struct {
    int n;
    Layout layout;
    Array moved, onto;
    int shift;
} calls[] = {
    {40, RISING, A, A, 0},        {23, FALLING, A, A, 0},       {31, SHUFFLED, A, A, 0},
    {17, CROWDED, A, A, 0},       {29, NEGATIVE_KEYS, A, A, 0}, {9, ONE_KEY, A, A, 0},
    {0, RISING, A, A, 0},         {1, RISING, A, A, 0},         {2, RISING, A, A, 0},
    {20, RISING, OUT, A, 0},      {20, RISING, OUT, A, 3},      {20, RISING, OUT, KEY, 1},
    {20, RISING, OUT, NEXT, -2},  {20, RISING, OUT, START, -3}, {20, RISING, MORE, OUT, 1},
    {20, RISING, MORE, A, 2},     {20, RISING, NEXT, KEY, 12},  {20, RISING, NEXT, A, 14},
    {20, RISING, START, NEXT, 1}, {20, RISING, OUT, A, -25},    {24, CANCELLING, NEXT, A, 20},
};

static T pool[POOL];
static double reals[REALS];
static uint64_t digest;

void record(long value)
{
    digest = digest * 1099511628211U + (uint64_t)value;
}

static int draw(int seed, int count)
{
    return (int)(((uint32_t)seed * 2654435761U >> 11) % (uint32_t)count);
}

static void fill_tables(T *const arrays[], Layout layout)
{
    for (int k = -KEYS; k < 2 * KEYS + 2; k++) {
        const int rank = layout == FALLING    ? 2 * KEYS + 2 - k
                         : layout == SHUFFLED ? (k + KEYS) * 7 % (3 * KEYS + 2)
                         : k < 0              ? 3 * KEYS + 2 + k
                                              : k;
        arrays[NEXT][k] = (T)(2 + rank * (layout == CROWDED ? 1 : 12));
        arrays[START][k] = (T)(layout == CROWDED ? -k : k);
    }
}

/* Key 0 gets terms that add up to nothing, and its bin is a later term. */
static void make_terms_cancel(T *const arrays[])
{
    for (int i = 0; i < MOST_TRIPS; i++) {
        arrays[KEY][i] = (T)(i == 19 || i == 21 ? 0 : KEYS - 1);
        arrays[A][i] = (T)(i == 21 ? -1 : 1);
    }
}

static void fill(T *const arrays[], Layout layout, int seed)
{
    memset(pool, 0, sizeof pool);
    for (int i = 0; i < REALS; i++)
        reals[i] = i % 5;
    fill_tables(arrays, layout);
    for (int i = -2; i < 3 * MOST_TRIPS; i++) {
        arrays[A][i] = (T)(draw(seed + 3 * i, 11) - 4);
        arrays[KEY][i] = (T)(layout == ONE_KEY ? 3 : draw(seed * i + i * i, KEYS));
        arrays[KEY][i] -= layout == NEGATIVE_KEYS ? KEYS / 2 : 0;
    }
    if (layout == CANCELLING)
        make_terms_cancel(arrays);
}

void run(int number, Program *program)
{
    printf("program %d:", number);
    fflush(stdout);
    for (size_t call = 0; call < sizeof calls / sizeof *calls; call++) {
        T *arrays[ARRAY_COUNT];
        for (size_t array = A; array < ARRAY_COUNT; array++)
            arrays[array] = pool + MARGIN + array * ROOM;
        arrays[calls[call].moved] = arrays[calls[call].onto] + calls[call].shift;
        fill(arrays, calls[call].layout, number + (int)call);
        List list = {arrays[OUT], 2};
        digest = 0;
        program(&(Problem){calls[call].n, arrays[A], arrays[KEY], arrays[NEXT], arrays[START],
                           arrays[OUT], arrays[MORE], reals + MARGIN, &list});
        record(list.count);
        for (int i = 0; i < POOL; i++)
            record(pool[i]);
        for (int i = 0; i < REALS; i++)
            record((long)reals[i]);
        printf(" %x", (unsigned)(digest ^ digest >> 32));
    }
    printf("\n");
}

/* With STARVED set, every third allocation of a thread fails. Link with -Wl,--wrap for both. */
#ifdef WRAPS_ALLOCATIONS
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

static int is_refused(void)
{
    static _Thread_local unsigned requests;
    return getenv("STARVED") && ++requests % 3 == 0;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return is_refused() ? NULL : __real_realloc(old, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
#endif
