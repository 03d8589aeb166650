#ifndef ELEMENT
#define ELEMENT double
#endif
#include "harness.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BELOW = 5, MATRIX = 1000, VECTOR = 200, ROWS = BELOW + SIDE, PICKS = 14 };

typedef enum { APART, SAME, SHIFTED, VECTOR_IN_MATRIX, SHARED_ROW } Overlap;

static const struct {
    int n, m, l, w;
    Overlap overlap;
} calls[] = {
    {13, 13, 8, SIDE, APART}, {12, 7, 5, SIDE - 1, APART},
    {6, 11, 7, SIDE, APART},  {1, 2, 3, SIDE, APART},
    {0, 5, 0, SIDE, APART},   {4, 0, 1, SIDE, APART},
    {9, 9, 4, 8, SHARED_ROW}, {6, 5, 4, SIDE, SAME},
    {5, 6, 4, SIDE, SHIFTED}, {6, 6, 4, SIDE, VECTOR_IN_MATRIX},
};

enum {
    FIRST_VECTOR = 3 * MATRIX,
    FIRST_BODY = FIRST_VECTOR + 3 * VECTOR,
    FIRST_RECORD = FIRST_BODY + BODY_COUNT * sizeof(Body) / sizeof(T),
    POOL = FIRST_RECORD + 16,
};

static T pool[POOL], fresh[POOL];
static int record_count;

static bool is_floating(void)
{
    return (T)0.5 > 0;
}

/* Floating-point data are small, so that recurrences neither explode nor forget. */
static void make_data(void)
{
    uint64_t state = 1;
    for (int i = 0; i < POOL; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        fresh[i] = is_floating() ? (T)((double)(state >> 40) / (1 << 25) - 0.25) : (T)(state >> 33);
    }
}

void record(T value)
{
    pool[FIRST_RECORD + record_count++ % (POOL - FIRST_RECORD)] = value;
}

void note(const char *text)
{
    static _Thread_local const char *last;
    if (text != last)
        fprintf(stderr, "%s\n", text);
    last = text;
}

static void print_bits(void)
{
    uint64_t digest = 0;
    for (int i = 0; i < POOL; i++) {
        uint64_t bits = 0;
        if (!isnan((double)pool[i]))
            memcpy(&bits, &pool[i], sizeof(T));
        digest += (bits ^ bits >> 32) * (2 * (uint64_t)i + 1);
    }
    printf(" x%llx", (unsigned long long)digest);
}

/* What has exploded depends on the order of its sums by more than any tolerance. */
static void print_sum(void)
{
    double sum = 0;
    for (int i = 0; i < POOL; i++)
        sum += fabs((double)pool[i]) < 100 ? (double)pool[i] * (1 + i % 97) : (double)NAN;
    printf(isnan(sum) ? " exploded" : " %.12f", sum);
}

static void place_arrays(Problem *problem, Overlap overlap, T *rows[3][ROWS])
{
    for (size_t i = 0; i < 3; i++) {
        problem->matrices[i] = pool + i * MATRIX + (size_t)BELOW * ROWS;
        problem->vectors[i] = pool + FIRST_VECTOR + i * VECTOR + VECTOR / 4;
    }
    if (overlap == SAME || overlap == SHIFTED) {
        problem->matrices[1] = problem->matrices[0] + (overlap == SHIFTED ? SIDE : 0);
        problem->vectors[1] = problem->vectors[0] + (overlap == SHIFTED);
    } else if (overlap == VECTOR_IN_MATRIX) {
        problem->vectors[0] = problem->matrices[0] + SIDE;
        problem->vectors[2] = problem->matrices[2] + 2;
    }
    for (size_t i = 0; i < 3; i++) {
        problem->tables[i] = rows[i] + BELOW;
        for (ptrdiff_t row = -BELOW; row < SIDE; row++)
            problem->tables[i][row] = problem->matrices[i] + row * (ROWS - 1);
    }
    if (overlap == SHARED_ROW)
        problem->tables[0][5] = problem->tables[0][2];
}

void run(int number, Program *program)
{
    if (!fresh[0])
        make_data();
    printf("program %d:", number);
    fflush(stdout);
    for (size_t call = 0; call < sizeof calls / sizeof *calls; call++) {
        T *rows[3][ROWS];
        int picks[ROWS];
        Problem problem = {calls[call].n,          calls[call].m,
                           calls[call].l,          calls[call].w,
                           .picks = picks + BELOW, .bodies = (Body *)(pool + FIRST_BODY)};
        /* They all differ, or rise, or repeat. */
        for (int i = 0; i < ROWS; i++)
            picks[i] = (call % 3 == 0 ? i * 5 : call % 3 == 1 ? i + PICKS - BELOW : i * i) % PICKS;
        place_arrays(&problem, calls[call].overlap, rows);
        memcpy(pool, fresh, sizeof pool);
        record_count = 0;
        program(&problem);
        (getenv("INEXACT") ? print_sum : print_bits)();
    }
    printf("\n");
}
