#include <errno.h>
#include <stdio.h>

void take_roots(double *values, int n);

int main(void)
{
    static double values[200000];
    values[199999] = -1;
    errno = 0;
    take_roots(values, 200000);
    printf("%d\n", errno == EDOM);
    return 0;
}
