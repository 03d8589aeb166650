/* harness.h - What the programs of this folder's grammars are written against.
 * Each of the matrices a, b and c can be reached in several ways, which all lead to one buffer. */
#ifndef HARNESS_H
#define HARNESS_H

#ifndef ELEMENT
#define ELEMENT double
#endif

typedef ELEMENT T;

enum { SIDE = 12 };

typedef struct {
    int ld;
    T *data;
    T **rows;
} Matrix;

#define AT(matrix, row, column) (matrix)[(row)*ld + (column)]

#define VIEWS(x) T *x, T x##_grid[][SIDE], T x##_vla[][ld], T **x##_rows, Matrix *x##_matrix
#define OPERANDS \
    int i_count, int j_count, int k_count, int ld, T alpha, VIEWS(a), VIEWS(b), VIEWS(c), T *extra

typedef double Program(OPERANDS);

/* Set by the program, and by the kernels. */
extern int is_mutated, kernel_calls;

/* Prints what the program computes, and to standard error whether a kernel did it. */
void run(unsigned number, Program *program);

#endif
