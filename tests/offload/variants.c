/* Nests in each of the six variants, with indices and temporaries that are declared outside. */
/* // variants: combined split collapsed combined-swapped split-swapped collapsed-swapped */
/* // flags: -std=c89 -pedantic */
/* // also: nvidia valgrind */
#include <stdio.h>

#define ROWS 13
#define COLUMNS 21

static double a[ROWS][COLUMNS], b[COLUMNS][ROWS], c[ROWS][ROWS];

int main(void)
{
    int i, j, k;
    long odd = 0;
    double sum, last = 0;
    for (i = 0; i < ROWS; i++) /* expect: offload */
        for (j = COLUMNS - 1; j >= 0; j--)
            a[i][j] = i * 3 % 7 - j;
    for (i = 0; i < ROWS; i++) { /* expect: offload */
        for (j = 0; j < COLUMNS; j += 2) {
            b[j][i] = a[i][j] / 2;
            odd += (int)a[i][j] % 2 != 0;
        }
    }
    for (i = 0; i < ROWS; i++) /* expect: offload */
        for (j = 0; j < ROWS; j++) {
            sum = 0;
            for (k = 0; k < COLUMNS; k++)
                sum += a[i][k] * b[k][j];
            c[i][j] = sum;
        }
    for (i = 0; i < ROWS; i++) /* expect: offload */
        for (j = 0; j <= i; j++)
            c[i][j] += 1;
    for (i = 0; i < ROWS; i++) /* expect: offload */
        for (j = 0; j < ROWS; j++)
            last = c[i][j] *= 2;
    {
        const double corner = c[1][2];
        printf("%ld %g %g\n", odd, last, corner);
    }
    for (i = 0; i < ROWS * ROWS; i++)
        printf("%g\n", c[i / ROWS][i % ROWS]);
    return 0;
}
