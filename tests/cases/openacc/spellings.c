/* Directives through _Pragma, macros and continued lines, and code that tests _OPENACC. */
#include <stdio.h>
#ifndef SIZE
#define SIZE 60
#endif
// also-build: -DSIZE=45
#define DEPTH (1 + 1)
#define ACC(words) _Pragma(#words)
#define EACH(i, n) _Pragma("acc parallel loop") for (int i = 0; i < (n); i++)
static int grid[SIZE][SIZE], order[SIZE], moved[SIZE];

int main(void)
{
    long total = 0;
    ACC(acc parallel loop collapse(DEPTH) copyout(grid[0:SIZE][:SIZE]))
    for (int i = 0; i < SIZE; i++) /* expect: parallel */
        for (int j = 0; j < SIZE; j++)
            grid[i][j] = i * 3 + j;
    EACH(i, SIZE) order[i] = SIZE - 1 - i; /* expect: parallel */
#ifdef _OPENACC
#pragma acc parallel loop gang(static:*) /* a comment, */ \
        copyin(order[0:SIZE > 1 ? SIZE : 1]), async(1) // and another
#endif
    for (int i = 0; i < SIZE; i++) /* expect: asserted */
        moved[order[i]] = grid[i][1];
    _Pragma("acc wait(1)") _Pragma("acc kernels") for (int i = 0; i < SIZE; i++) total += i * moved[i];
    printf("%ld at line %d\n", total, __LINE__);
    return 0;
}
