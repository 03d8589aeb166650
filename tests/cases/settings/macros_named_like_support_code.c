// The macros of -D options are in force in the support code, above the file's first line.
// flags: -Dn=140 -Drows=3 -Dcount=7 -Dsize=61 -Dfirst=1
#include <stdio.h>

static double a[n][n];
static int keys[n * n], sorted[n * n], next[size + 1];

int main(void)
{
    for (int i = 0; i < n * n; i++) {
        a[i / n][i % n] = i * count % size / 9.0 + (i / n == i % n) * n * rows;
        keys[i] = i * count % size;
    }
    for (int k = 0; k < n; k++) // expect: kernel
        for (int i = k + 1; i < n; i++) {
            const double factor = a[i][k] / a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= factor * a[k][j];
        }
    for (int key = 0; key < size; key++)
        next[key] = key * (n * n / size);
    for (int i = 0; i < n * n / 2; i++) // expect: kernel
        sorted[next[keys[i]]++] = i;
    printf("%.10g %d\n", a[n - 1][n - 1], sorted[first]);
    return 0;
}
