#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>

#define N 8
#define BLOCK 3
#define sqrt(x) never_used
#define DOT(a, b, n) my_dot(a, b, n, 0)
#define TWICE(x) ((x) + (x))

/* The kernels, or their headers, have these names too. */
int kernel_runs;
static int y1 = 1, count = 2;
static int abs(int a, int b) { return a - b; }
typedef long real;
struct tm { int hands; };
struct pair { char *key; };

static double my_dot(const double *a, const double *b, long n, int verbose)
{
    double sum = 0 * verbose;
    while (n--)
        sum += a[n] * b[n];
    return sum;
}

static float my_dotf(const float *a, const float *b, int n)
{
    float sum = 0;
    while (n--)
        sum += a[n] * b[n];
    return sum;
}

static int my_sort(double *a, int n, ...)
{
    for (int i = 1; i < n; i++)
        for (int k = i; k > 0 && a[k] < a[k - 1]; k--) {
            double t = a[k];
            a[k] = a[k - 1];
            a[k - 1] = t;
        }
    return n;
}

static double tail_max(const double *a, int n)
{
    double best = a[1];
    while (--n)
        best = a[n] > best ? a[n] : best;
    return best;
}

static double my_norm(const double *a, int n)
{
    double sum = 0;
    while (n--)
        sum += a[n] * a[n];
    return sum;
}

static int shrink(double *a, int n)
{
    while (n--)
        a[n] /= 2;
    return 0;
}

static double twice_dot(const double *a)
{
    return 2 * my_dot(a, a, N, 0); // proposed: c2omp_kernel_dot_double(a, a, N)
}

int main(void)
{
    double a[N] = {5, 3, 8, 1, 9, 2, 7, 4}, m[2][4] = {{4, 3, 2, 1}, {8, 7, 6, 5}}, *p = a, r[5];
    float f[N] = {1, 2, 3, 4, 5, 6, 7, 8};
    long big = N;
    int n = N, calls = 0;

    printf("%g\n", my_dot(a, a, big, y1)); // proposed: big fits the kernel's parameter
    printf("%g %d\n", my_dotf(f, f, // proposed: c2omp_kernel_dot_float(f, f, n)
                              n), __LINE__);
    printf("%g\n", 1/DOT(a, a, N)); // proposed: c2omp_kernel_dot_double(a, a, N)
    printf("%g\n", TWICE(my_dot(a, a, 2, 0))); // refused: the arguments of a macro
    printf("%g\n", my_dot(a, a, 2, calls++)); // refused: would be dropped
    printf("%g\n", my_norm(p++, 2)); // refused: would be repeated
    printf("%g\n", my_dot(p++, a, 2, 0)); // proposed: (p++, a, 2)
    printf("%g\n", tail_max(a + 1, n - 2)); // proposed: (&(a + 1)[1], (n - 2) - 1)
    printf("%g\n", tail_max(a, n - 1)); // proposed: (n - 1) % 2 == 0
    printf("%g\n", tail_max(a, 3)); // refused: '3 % 2 == 0' is false
    printf("%g\n", my_norm(a, 2.0 * count)); // proposed: is double, where int is wanted
    printf("%g\n", my_dot((void *)a, a, 2, 0)); // proposed: dot_double((void *)a, a, 2)
    printf("%zu\n", sizeof my_norm(a, 1)); // refused: by the compiler
    printf("%d\n", shrink(a, n)); // refused: 'scale' gives none
    if (n)
        shrink(a, n); // proposed: scale_double(a, a, 0.5, n);
    else
        puts("none");
    for (shrink(a, 2); calls < 3; calls++) // proposed: scale_double(a, a, 0.5, 2)
        puts("once more");
    my_sort(a, n, "verbose"); // proposed: 3 arguments and 'sort' takes 2
    my_sort(a, 1 - n); // proposed: 1 - n fits
    my_sort(a, n, calls++); // refused: has side effects
    int sorted = my_sort(m[0], 4); // proposed: (int)c2omp_kernel_sort(m[0], 4)
    for (int i = 0; i < 5; i++) // action: none
        r[i] = i + twice_dot(a);
#ifdef NEVER_DEFINED
    my_sort(a, 1); // refused: does not compile it
#endif
#pragma omp parallel
    (void)my_norm(a, 1); // refused: already under an OpenMP
    printf("%g %g %g %d %d %d %s\n", a[0], m[0][0], r[4], sorted, abs(calls, BLOCK), __LINE__,
           strchrnul("a:b", ':'));
    fprintf(stderr, "%d\n", kernel_runs);
    return 0;
}
