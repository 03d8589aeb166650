/* The user's own threads call fill() through a pointer, and each has its own `offset`. */
#include <stdio.h>

void fill(double *row, int n);
int offset;
#pragma omp threadprivate(offset)

double shifted[200000];
void shift(void);

int main(void)
{
    static double rows[4][100000];
    void (*const action)(double *, int) = fill;
#pragma omp parallel for
    for (int r = 0; r < 4; r++)
        action(rows[r], 100000);
    offset = 7;
    shift();
    printf("%f %f\n", rows[3][99999], shifted[199999]);
    return 0;
}
