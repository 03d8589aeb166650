/* Only main.c shows that errno matters. */
#include <math.h>

void take_roots(double *values, int n)
{
    for (int i = 0; i < n; i++) // expect: serial
        values[i] = sqrt(values[i]);
}
