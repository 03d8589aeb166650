// Only the compiler gets these macros, which the source invites by testing them.
// also-build: -Dn=150 -Drows=2 -Dcount
#include <stdio.h>

#ifndef n
#define n 140
#endif
#if rows
#define WEIGHT rows
#else
#define WEIGHT 3
#endif

static double a[n][n];

int main(void)
{
    for (int i = 0; i < n * n; i++)
        a[i / n][i % n] = i * 7 % 61 / 9.0 + (i / n == i % n) * n * WEIGHT;
    for (int k = 0; k < n; k++) // expect: kernel
        for (int i = k + 1; i < n; i++) {
            const double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * a[k][j];
        }
    printf("%.10g\n", a[n - 1][n - 1]);
#ifdef count
    puts("counted");
#endif
    return 0;
}
