#include "harness.h"

#include <stdio.h>

#ifndef KEEPS_BITS
#define KEEPS_BITS 0
#endif

enum { AREA = SIDE * SIDE, MATRICES = 3, A = 0, B, C };

typedef enum {
    APART,
    C_IS_A,
    C_OVERLAPS_B,
    ROWS_OF_C_MEET,
    ROW_OF_C_IS_IN_A,
    ROWS_OF_B_MEET
} Layout;

typedef struct {
    int i_count, j_count, k_count;
    Layout layout;
} Problem;

/* A kernel must take the first. The counts stay small where results feed back into the operands. */
static const Problem problems[] = {
    {8, 9, 7, APART},          {3, 1, 2, APART},          {0, 2, 2, APART},
    {2, 0, 2, APART},          {2, 3, 0, APART},          {2, 2, 2, C_IS_A},
    {2, 2, 2, C_OVERLAPS_B},   {4, 5, 3, ROWS_OF_C_MEET}, {2, 2, 2, ROW_OF_C_IS_IN_A},
    {4, 3, 5, ROWS_OF_B_MEET},
};

int is_mutated, kernel_calls;

static T memory[(MATRICES + 1) * AREA];

/* Sums of products of these are exact in any order, but not in a narrower type. For a translation
 * that must keep every bit they are not, so that another order shows. */
static void fill(void)
{
    const T fraction = (T)(KEEPS_BITS ? 0.1 : sizeof(T) > sizeof(float) ? 0x1p-14 : 0.25);
    unsigned state = 1;
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++) {
        state = state * 1103515245 + 12345;
        memory[i] = (T)((int)(state >> 16 & 3) - 1) + fraction * (T)(state >> 20 & 3);
    }
}

static unsigned mix(unsigned hash, double value)
{
    const union {
        double number;
        unsigned char bytes[sizeof(double)];
    } bits = {KEEPS_BITS ? value : value + 0.0}; /* else the sign of a zero may change */
    for (size_t i = 0; i < sizeof bits.bytes; i++)
        hash = (hash ^ bits.bytes[i]) * 16777619;
    return hash;
}

#define VIEWS_OF(x) data[x], (T(*)[SIDE])data[x], (T(*)[SIDE])data[x], rows[x], &matrices[x]

static unsigned solve(const Problem *problem, Program *program)
{
    T *data[MATRICES] = {memory, memory + AREA, memory + 2 * AREA}, *rows[MATRICES][SIDE];
    Matrix matrices[MATRICES];
    if (problem->layout == C_IS_A || problem->layout == C_OVERLAPS_B)
        data[C] = problem->layout == C_IS_A ? data[A] : data[B] + 1;
    for (int x = A; x <= C; x++) {
        matrices[x] = (Matrix){SIDE, data[x], rows[x]};
        for (int row = 0; row < SIDE; row++)
            rows[x][row] = data[x] + row * 5 % SIDE * SIDE;
    }
    if (problem->layout == ROWS_OF_C_MEET)
        rows[C][2] = rows[C][0] + 1;
    if (problem->layout == ROW_OF_C_IS_IN_A)
        rows[C][0] = rows[A][1];
    if (problem->layout == ROWS_OF_B_MEET)
        rows[B][1] = rows[B][0];
    fill();
    unsigned hash =
        mix(0, program(problem->i_count, problem->j_count, problem->k_count, SIDE, 2, VIEWS_OF(A),
                       VIEWS_OF(B), VIEWS_OF(C), memory + MATRICES * AREA));
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++)
        hash = mix(hash, memory[i]);
    return hash;
}

void run(unsigned number, Program *program)
{
    is_mutated = kernel_calls = 0;
    printf("program %u:", number);
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++) {
        printf(" %08x", solve(&problems[i], program));
        if (i == 0)
            fprintf(stderr, "program %u: %s and %s\n", number, is_mutated ? "mutated" : "respelled",
                    kernel_calls ? "replaced" : "kept");
    }
    printf("\n");
}
