/* The assertion stands in the other file. */
#include <stdio.h>
#define N 500

double weight(int k);
static double a[N];

int main(void)
{
    for (int i = 0; i < N; i++) /* expect: asserted */
        a[i] = weight(i);
    for (int i = 0; i < N; i += 17)
        printf("%g\n", a[i]);
    return 0;
}
