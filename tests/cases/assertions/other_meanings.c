/* Each assertion is true, but not of the variable of that name which the callee uses. */
#include <stdio.h>
#define N 300

static double v[2 * N], *to = v + 1, *from = v, t;
static int gap = 1, slot[N];

static void shift(int i) { v[i + gap] = v[i] / 2 + 1; }
static void copy(int i) { to[i] = from[slot[i] * slot[i]] / 2 + 1; }
static void count(int i) { v[slot[i]] = v[slot[i]] / 2 + i; }
static double next(int i) { return t = t / 2 + i; }

static void run(int n, int gap, double *to, double *from, const int *slot)
{
    double t = 0;
#pragma c2omp assume(gap >= n)
    for (int i = 0; i < n; i++) /* expect: untouched */
        shift(i);
#pragma c2omp noalias(to, from)
    for (int i = 0; i < n; i++) /* expect: untouched */
        copy(i);
#pragma c2omp injective(slot)
    for (int i = 0; i < n; i++) /* expect: untouched */
        count(i);
#pragma c2omp private(t)
    for (int i = 0; i < n; i++) { /* expect: untouched */
        t = next(i);
        v[i] += t;
    }
    printf("%d %g %g %d\n", gap, *to, *from, *slot);
}

int main(void)
{
    static double a[1], b[1];
    static int identity[N];
    for (int i = 0; i < N; i++) {
        slot[i] = i % 7;
        identity[i] = i;
    }
    run(N, N, a, b, identity);
    for (int i = 0; i < N; i += 5)
        printf("%.17g\n", v[i]);
    return 0;
}
