/* harness.h - The data of the random line solvers, for tests/random-lines.sh. */
#ifndef TESTS_RANDOM_LINES_HARNESS_H
#define TESTS_RANDOM_LINES_HARNESS_H

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifndef ELEMENT
#define ELEMENT double
#endif
#ifndef OTHER
#define OTHER float
#endif

typedef ELEMENT T;
typedef OTHER U;

enum { ROWS = 5, COLUMNS = 7, POINTS = 9 };

typedef struct {
    T value[3];
    int count;
    U weight;
} Cell;

typedef struct {
    T part[2];
} Pair;

static Pair pairs[ROWS][COLUMNS][POINTS];
static const Pair unit = {{1, -1}};
static Cell cells[ROWS][COLUMNS][POINTS];
static T results[ROWS][COLUMNS][POINTS][3];
static const T table[4] = {0.5, -1.25, 2, 0.75};

static inline void fill_data(void)
{
    for (int at = 0; at < ROWS * COLUMNS * POINTS * 3; at++) {
        const int row = at / (COLUMNS * POINTS * 3), column = at / (POINTS * 3) % COLUMNS;
        Cell *cell = &cells[row][column][at / 3 % POINTS];
        cell->value[at % 3] = (T)(at * 37 % 23 - 11) / 8;
        pairs[row][column][at / 3 % POINTS].part[at % 2] = (T)(at % 7) / 4;
        cell->count = at * 11 % 7;
        cell->weight = (U)(at % 13) / 16;
        results[row][column][at / 3 % POINTS][at % 3] = (T)(at % 5) - table[at % 4];
    }
}

/* The sign of a NaN depends on the order of operands, which compilers choose. */
static inline unsigned long long digest(unsigned long long sum, double value)
{
    unsigned long long bits = 1;
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    return (sum ^ bits ^ sum >> 31) * 1099511628211u;
}

static inline void run(int number, double (*program)(int rows, int columns, int n, int mode))
{
    static const int problems[][4] = {
        {ROWS, COLUMNS, POINTS, 0}, {3, 6, 4, 1}, {4, 4, 2, 2}, {1, 3, 5, 3}, {2, 0, 5, 0}};
    unsigned long long sum = 0;
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++) {
        fill_data();
        sum = digest(sum, program(problems[i][0], problems[i][1], problems[i][2], problems[i][3]));
        for (int at = 0; at < ROWS * COLUMNS * POINTS * 3; at++) {
            const int row = at / (COLUMNS * POINTS * 3), column = at / (POINTS * 3) % COLUMNS;
            sum = digest(sum, results[row][column][at / 3 % POINTS][at % 3]);
            sum = digest(sum, pairs[row][column][at / 3 % POINTS].part[at % 2]);
            sum = digest(sum, cells[row][column][at / 3 % POINTS].count);
        }
    }
    printf("program %d: %llx\n", number, sum);
}

#endif
