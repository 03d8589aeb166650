/* Stands before each family's text. docs/model.md says how to write a family. */
#include <math.h>

typedef HOLE_REAL real;

/* b and c hold numbers from 0.5 to 1.5, and so does `a` at first; keys are from 0 to n - 1. */
#define PARAMETERS                                                                         \
    int n, int m, int k, real *restrict a, const real *restrict b, const real *restrict c, \
        const int *restrict keys, unsigned *restrict words
