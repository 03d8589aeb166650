/* harness.h - Runs the programs of tests/random-nests.sh, and prints a digest of all their memory.
 * The compiler is given the type of the elements as ELEMENT. This file is C89. */
#ifndef TESTS_RANDOM_RESTRUCTURED_HARNESS_H
#define TESTS_RANDOM_RESTRUCTURED_HARNESS_H

#include <math.h>
#include <stddef.h>
#include <string.h>

typedef ELEMENT T;

enum { SIDE = 20, EDGE = 9, BODY_COUNT = 40 };

/* Some files are built with another value than c2omp saw. */
#ifndef NINE
#define NINE 9
#endif

/* For statements that lie in macros, wholly or in part. */
#define AT(array, index) array[index]
#define HERE x[j]
#define TWICE(value) ((value) + (value))
#define SWAP(one, two, spare) spare = one, one = two, two = spare
#define EACH(index, count) for (index = 0; index < (count); index++)

typedef struct {
    T mass, speed, place[2];
} Body;

/* The arrays may overlap, and so may the rows of a table. Subscripts may go down to -4. */
typedef struct {
    int n, m; /* at most 13 */
    int l;    /* below EDGE, for cubes */
    int w;    /* the length of a flat row, at most SIDE */
    T *matrices[3], **tables[3], *vectors[3];
    Body *bodies;
    int *picks; /* each is below 14 */
} Problem;

typedef void Program(const Problem *problem);

/* Calls the program on each of several problems, and prints one line. */
void run(int number, Program *program);

/* Adds to the digest. */
void record(T value);

/* Prints the text on standard error, once for each run of calls with it. */
void note(const char *text);

#endif
