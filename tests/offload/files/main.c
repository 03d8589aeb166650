// The data stays on the device across the files of a program.
// launches: 20
// bytes-to: 500 * 8
// bytes-from: 500 * 8
#include <stdio.h>
#include <stdlib.h>

void damp(int n, double *v);

double square(double x)
{
    return x * x;
}

int main(void)
{
    double *v = calloc(500, sizeof *v);
    for (int t = 0; t < 10; t++) {
        for (int i = 0; i < 500; i++)
            v[i] += i % 3;
        damp(500, v);
    }
    for (int i = 0; i < 500; i += 50)
        printf("%.10g\n", v[i]);
    return 0;
}
