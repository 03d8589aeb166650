/* Indices that are read after their nest, as the globals of old programs may be.
 * // flags: -std=c89 -pedantic
 * // options: --force-restructure=1 --restructure=interchange
 * // options: --force-restructure=2 */
#include <stdio.h>

enum { N = 11 };
static unsigned a[N][N], b[N][N];
int i, j, k;
static unsigned short narrow;

void rectangle(int n, int m)
{
    for (j = 2; j < m; j++) /* expect: restructured "j moved inwards" */
        for (i = 1; i < n; i++)
            a[i][j] += 3 * a[i - 1][j] + 1;
}

void downwards(int n)
{
    for (narrow = 0; narrow < n; narrow++) /* expect: restructured "narrow moved inwards" */
        for (i = n - 1; i > narrow; i--)
            b[i][narrow] += 5 * a[i][narrow];
}

void last_loop_wins(int n, int m)
{
    for (i = 0; i < n; i++) { /* expect: restructured "i moved inwards" */
        for (j = 0; j < n; j++)
            a[j][i] += 7;
        for (j = m - 1; j >= 1; j--)
            b[j][i] += 3 * b[j - 1][i];
    }
}

/* The last k starts no loop over j. */
void shrinking(int n)
{
    for (k = 0; k < n; k++) /* expect: restructured "moved inwards" */
        for (i = k + 1; i < n; i++)
            for (j = 0; j <= k; j++)
                b[j][i] += a[i][k] * 3;
}

int local(int n)
{
    int row = -5, column = -7;
    for (column = 0; column < n; column++) /* expect: restructured "column moved inwards" */
        for (row = 0; row < column; row++)
            a[row][column] += 9;
    return 100 * row + column;
}

void reads_between(int n)
{
    for (i = 0; i < n; i++) { /* expect: not "moved inwards" */
        for (j = 0; j < i; j++)
            a[j][i] += 2;
        b[0][i] += j;
    }
}

static unsigned peek(void)
{
    return j;
}

void callee_reads(int n)
{
    for (i = 0; i < n; i++) /* expect: not "moved inwards" */
        for (j = 0; j < n; j++)
            a[j][i] += peek();
}

void goes_on_counting(int n)
{
    j = 0;
    for (i = 0; i < n; i++) /* expect: not "moved inwards" */
        for (j = j / 2; j < n; j++)
            a[j][i] += 11;
}

static void show(void)
{
    unsigned hash = 0;
    int at;
    for (at = 0; at < N * N; at++)
        hash = hash * 31 + a[at / N][at % N] + 7 * b[at / N][at % N];
    printf("%d %d %d %d %u\n", i, j, k, narrow, hash);
    i = j = k = -9;
}

int main(void)
{
    int n, m;
    for (n = 0; n <= N; n++) {
        for (m = 0; m <= N; m++) {
            rectangle(n, m), show();
            last_loop_wins(n, m), show();
        }
        downwards(n), show();
        shrinking(n), show();
        printf("%d\n", local(n));
        reads_between(n), show();
        callee_reads(n), show();
        goes_on_counting(n), show();
    }
    return 0;
}
