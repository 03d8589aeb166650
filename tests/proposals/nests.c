#include <stdio.h>

typedef double real;
int kernel_runs;
static real a[8] = {5, 3, 8, 1, 9, 2, 7, 4}, b[8], c[8], three = 3;
static long double wide[8] = {1, 2}, wider[8];

static void triple(real *to, const real *from, real factor, int n)
{
    for (int i = 0; i < n; i++) // proposed: not given $K, which is
        to[i] = factor * from[i];
}

static double product(long n)
{
    double s = 1;
    for (long i = 0; i < n; i++) // proposed: $A holds double, but
        s += a[i] * b[i];
    return s;
}

static void add(real *y, const real *x, int n)
{
    for (int i = 0; i < n; i++) // proposed: > 4
        y[2 * i] += 2.0 * x[i];
}

int main(void)
{
    real line[17] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    triple(b, a, three, 8);
    triple(line + 1, line, three, 4); /* they overlap, so the loop runs */
    printf("%g %g %g\n", line[4], product(8), product(3));
    add(line, a, 8);
    add(line, b, 5);
    add(line, a, 2); /* too short for the rule */
    for (int i = 0; i < 3; i++) // says: matches rule 'add', but 'holds: count($I) > 4' fails
        c[i] += 2.0 * a[i];
    for (int i = 0; i < 3; i++) // says: nearly matches rule 'add': $X would be 'a[i * i]'
        c[i] += 2.0 * a[i * i];
    for (int i = 0; i < 8; i++) // says: matches rule 'unscaled', but
        wider[i] = 5 * wide[i];
    printf("%g %g %g %Lg\n", line[2], line[14], c[2], wider[1]);
    fprintf(stderr, "%d\n", kernel_runs);
    return 0;
}
