/* harness.h - Runs generated programs, and prints a digest of what each one did.
 * The compiler is given the type of the elements as ELEMENT. */
#ifndef TESTS_RANDOM_RUNTIME_HARNESS_H
#define TESTS_RANDOM_RUNTIME_HARNESS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef ELEMENT T;

/* No subscript goes further than REACH from its pointer. Pointers into a pool are either within
 * NEAR of each other or out of each other's reach. */
enum { REACH = 1200, NEAR = 64, POOL = 6 * REACH + 2 * NEAR, SIDE = 24 };

/* Some batches are built with another value than c2omp saw. */
#ifndef EIGHT
#define EIGHT 8
#endif

typedef struct {
    T x, y;
} Pair;

typedef struct {
    T value, items[SIDE];
} Cell;

typedef struct {
    int count;
    T *data;
} Shape;

/* n and m are sizes, s is a stride, and x and y say where b and c lie in a pool. */
typedef void Program(int n, int m, int s, int x, int y);

/* Calls the program with each of several sets of arguments, and prints one line. */
void run(int number, Program *program);

/* Data that differs from call to call. `picks` and `starts` have SIDE entries. */
void fill(T *array, int count);
void fill_picks(int *picks);
void fill_starts(int *starts);

/* These add to the digest. */
void record(double value);
void observe(const T *array, int count);

#endif
