/* A program that looks at errno keeps the math functions that set it, even outside its loops. */
#include <errno.h>
#include <math.h>
#include <stdio.h>

static double x[300];

int main(int argc, char **argv)
{
    for (int i = 0; i < 300; i++) // lanes: none
        x[i] = sqrt(x[i] + i) + exp(i * 0.01);
    errno = 0;
    const double root = sqrt(-argc);
    printf("%d %d %.7g %d\n", errno == EDOM, isnan(root) != 0, x[299], argv != NULL);
    return 0;
}
