/* Local arrays for a tile would be part of each of thousands of frames, and overflow the stack. */
#include <stdio.h>

double factor_again(int depth, int n, double *a)
{
    if (depth == 0)
        return 0;
    for (int i = 0; i < n; i++) { /* expect: not "local arrays" */
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
            a[i * n + j] /= a[j * n + j];
        }
        for (int j = i; j < n; j++)
            for (int k = 0; k < i; k++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
    return factor_again(depth - 1, n, a) / 2 + a[0];
}

void smooth_halves(int depth, int rows, int columns, double *a)
{
    if (depth > 0) {
        smooth_halves(depth - 1, rows / 2, columns, a);
        smooth_halves(depth - 1, rows / 2, columns, a + rows / 2 * columns);
    }
    for (int j = 0; j < columns; j++) /* expect: restructured "" */
        for (int i = 1; i < rows; i++)
            a[i * columns + j] += a[(i - 1) * columns + j] / 2;
}

int main(void)
{
    static double square[4] = {1, 0, 0, 1}, grid[260 * 131] = {1, 2, 3};
    printf("%g\n", factor_again(2000, 2, square));
    smooth_halves(2, 260, 131, grid);
    printf("%g\n", grid[259 * 131 + 2]);
    return 0;
}
