/* Loops that OpenMP cannot count by itself, and variables that step along with the index.
 * // flags: -std=c89 */
#include <stdio.h>

#define N 1000

static double a[N], b[N], wide[4 * N];

static int count_down(double *to, const double *from, int n)
{
    while (n--) /* expect: parallel */
        *to++ = 2 * *from++;
    return n;
}

static long walk(double *start, double *end)
{
    double *p;
    for (p = start; p < end; p++) /* expect: parallel */
        *p += __LINE__;
    return p - start;
}

static int by_threes(int i, int n)
{
    while (i < n) { /* expect: parallel */
        b[i] = a[i] + i;
        i += 3;
    }
    return i;
}

static unsigned long by_fours(double *to, unsigned long left)
{
    while (left >= 4) { /* expect: parallel */
        to[0] += to[3] + (double)left;
        to += 4;
        left -= 4;
    }
    return left;
}

static int reverse(int n)
{
    int i, j;
    if (n > 1)
        for (i = 0, j = n - 1; i < n; i++, j--) /* expect: parallel */
            a[i] = b[j];
    else
        return 0;
    return j;
}

static int spread(int n, int gap)
{
    int i, at = 1;
    for (i = 0; i < n; i++) { /* expect: parallel */
        wide[at] = a[i];
        at += gap;
    }
    return at;
}

static double *backwards(double *to, unsigned n)
{
    unsigned i;
    for (i = 0; i < n; i++) /* expect: parallel */
        *to-- = i;
    return to;
}

int main(void)
{
    double sum = 0;
    int i, n;
    for (i = 0; i < N; i++)
        a[i] = i % 17;
    for (n = 0; n < N; n = 7 * n + 1) {
        printf("%d", count_down(b, a, n));
        printf(" %d", count_down(b + 1, b, n));
        printf(" %ld", walk(a, a + n));
        printf(" %d", by_threes(2, n));
        printf(" %lu", by_fours(wide, (unsigned long)n));
        printf(" %d", reverse(n));
        printf(" %d", (int)(backwards(wide + N, n) - wide));
        printf(" %d", spread(n, 3));
        printf(" %d\n", spread(n, 0));
    }
    for (i = 0; i < N; i++)
        sum += (a[i] + 3 * b[i] + wide[i]) * (i % 11);
    printf("%.0f %d\n", sum, __LINE__);
    return 0;
}
