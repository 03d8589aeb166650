// This errno is fopen()'s, so the square roots may run on other threads.
#include <math.h>
#include <stdio.h>

static double root[3000];

int main(void)
{
    for (int i = 0; i < 3000; i++) // expect: parallel
        root[i] = sqrt(i);
    FILE *file = fopen("no/such/file", "r");
    if (!file)
        perror("as expected");
    printf("%g\n", root[2999]);
    return 0;
}
