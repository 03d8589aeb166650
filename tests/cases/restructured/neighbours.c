/* Neighbouring loops with no loop round them, fused or kept apart.
 * // options: --force-restructure=1 --restructure=fuse --kernels=none */
#include <stdio.h>

enum { N = 13 };
static unsigned a[N * N], b[N * N], c[N * N], grid[N][N];
int g, h;

void three_passes(int n, unsigned *x, unsigned *y, unsigned *z)
{
    for (int i = 0; i < n; i++) /* expect: restructured "3 neighbouring loops fused" */
        x[i] += 3 * y[i];
    /* A comment between them. */
    for (long j = 0; j < n; j++) {
        const unsigned t = x[j] + 1;
        y[j] += t * t;
    }
    for (int i = 0; i < n; i++)
        z[i] ^= x[i] + y[i];
}

unsigned sums(int n)
{
    unsigned before = 1, after = 2, t;
    for (g = 0; g < n; g++) { /* expect: restructured "2 neighbouring loops fused" */
        t = a[g] * 5;
        before += t;
    }
    for (h = 0; h < n; h++) {
        t = b[h] + a[h];
        a[h] = t * t;
        after += t;
    }
    return before * after;
}

void two_sweeps(int n, int m, unsigned *matrix)
{
    for (int i = 0; i < n; i++) /* expect: restructured "2 neighbouring loops fused" */
        for (int j = 0; j < m; j++)
            b[i] += matrix[i * m + j];
    for (int i = 0; i < n; i++)
        for (int j = m - 1; j >= 0; j--)
            matrix[i * m + j] += b[i] * 3;
}

void reads_behind(int n)
{
    for (int i = 1; i < n; i++) /* expect: restructured "2 neighbouring loops fused" */
        a[i] += 7 * c[i];
    for (int i = 1; i < n; i++)
        b[i] += a[i - 1];
}

void reads_ahead(int n)
{
    for (int i = 0; i < n - 1; i++) /* expect: not "fused" */
        a[i] += 7 * c[i];
    for (int i = 0; i < n - 1; i++)
        b[i] += a[i + 1];
}

void overwrites_behind(int n)
{
    for (int i = 1; i < n; i++) /* expect: not "fused" */
        b[i] += a[i - 1];
    for (int i = 1; i < n; i++)
        a[i] = 3 * c[i] + 1;
}

void needs_the_total(int n)
{
    unsigned total = 0;
    for (int i = 0; i < n; i++) /* expect: not "fused" */
        total += a[i];
    for (int i = 0; i < n; i++)
        a[i] += total * 3;
}

void needs_the_last(int n)
{
    unsigned last = 0;
    for (int i = 0; i < n; i++) /* expect: not "fused" */
        c[i] += last = a[i];
    for (int i = 0; i < n; i++)
        b[i] += last;
}

void needs_the_index(int n)
{
    int i;
    for (i = 0; i < n; i++) /* expect: not "fused" */
        a[i] += 5;
    for (int j = 0; j < n; j++)
        a[j] += i;
}

void transposed(int n)
{
    for (int i = 0; i < n; i++) /* expect: not "neighbouring" */
        for (int j = 0; j < n; j++)
            grid[i][j] += a[j] + i;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            c[i] += grid[j][i] * j;
}

void changes_the_bound(unsigned *counts)
{
    for (unsigned i = 0; i < counts[0]; i++) /* expect: not "fused" */
        a[i] += 9;
    for (unsigned i = 0; i < counts[0]; i++)
        counts[i] /= 2;
}

static void show(unsigned extra)
{
    unsigned hash = extra;
    for (int at = 0; at < N * N; at++)
        hash = hash * 31 + a[at] + 7 * b[at] + 11 * c[at];
    printf("%d %d %u\n", g, h, hash);
}

int main(void)
{
    for (int at = 0; at < N * N; at++)
        a[at] = at, b[at] = at * at, c[at] = 5 * at + 1;
    for (int n = 0; n <= N; n++) {
        three_passes(n * n, a, b, c), show(0);
        three_passes(n, a, a + 1, c), show(0);
        show(sums(n * n));
        two_sweeps(n, N - n, a), show(0);
        two_sweeps(n, n, b), show(0);
        reads_behind(n), show(0);
        reads_ahead(n), show(0);
        overwrites_behind(n), show(0);
        needs_the_total(n), show(0);
        needs_the_last(n), show(0);
        needs_the_index(n), show(0);
        transposed(n), show(0);
        c[0] = n;
        changes_the_bound(c), show(0);
    }
    return 0;
}
