#include <stdio.h>

/* It prints only for an argument that it is never given. */
#pragma c2omp pure
double weight(int k)
{
    if (k * k % 4 == 2)
        puts("impossible");
    return 1.0 / (k + 1);
}
