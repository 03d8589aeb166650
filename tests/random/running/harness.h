/* harness.h - Runs the programs of tests/random-sums.sh, and prints a digest of all their memory.
 * The compiler is given the type of the elements, a signed integer, as ELEMENT. */
#ifndef TESTS_RANDOM_RUNNING_HARNESS_H
#define TESTS_RANDOM_RUNNING_HARNESS_H

#include <stddef.h>

typedef ELEMENT T;

enum { MOST_TRIPS = 40, KEYS = 8 };

typedef struct {
    T count, other;
} Pair;

typedef struct {
    T *items;
    T count;
} List;

/* Any two arrays may overlap. Each has room for hundreds of elements, at negative subscripts too.
 */
typedef struct {
    int n;
    T *a;            /* small numbers of both signs */
    T *key;          /* mostly from 0 to below KEYS */
    T *next, *start; /* for each key; as a rule they leave each its room */
    T *out, *more;
    double *real; /* integers, so that their sums are exact in any order */
    List *list;
} Problem;

typedef void Program(const Problem *problem);

/* Calls the program on each of several problems, and prints one line. */
void run(int number, Program *program);

/* Adds to the digest. */
void record(long value);

static inline T low_bits(T value)
{
    return value & (KEYS - 1);
}

static inline T load(const T *from)
{
    return *from;
}

#endif
