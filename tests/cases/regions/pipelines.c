/* In-place sweeps, in which a cell needs the new values of the cells before it.
 * // flags: -std=c89 */
#include <math.h>
#include <stdio.h>

#define N 40

static double u[N][N];

static double forwards(int rows, int columns)
{
    double largest = 0, change;
    int i, j;
    for (i = 1; i < rows; i++) /* expect: parallel */
        for (j = 1;
             j < columns;
             j++) {
            change = (u[i - 1][j] + u[i][j - 1] + u[i + 1][j] + u[i][j + 1]) / 4 - u[i][j];
            u[i][j] += change + __LINE__;
            if (fabs(change) > largest)
                largest = fabs(change);
        }
    return largest;
}

static int backwards(int rows, int columns)
{
    double pair[2];
    int i, j = -1;
    for (i = rows - 1; i >= 0; i--) { /* expect: parallel */
        for (j = columns - 1; j >= 0; j--) {
            pair[0] = u[i + 1][j];
            pair[1] = u[i][j + 1];
            u[i][j] = pair[j & 1] / 2 + pair[0] / 3;
        }
    }
    return 100 * i + j;
}

int main(void)
{
    int i, j, n;
    for (i = 0; i < N; i++)
        for (j = 0; j < N; j++)
            u[i][j] = (i * 7 + j * 3) % 11;
    for (n = 0; n < N; n = 3 * n + 1) {
        printf("%.17g\n", forwards(N - 1, n));
        printf("%d\n", backwards(n, N - 1));
        printf("%.17g %.17g %d\n", u[0][0], u[N - 2][n], __LINE__);
    }
    return 0;
}
