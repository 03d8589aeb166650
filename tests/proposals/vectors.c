/* A generic kernel file, with names that programs are likely to have too. */
#ifndef HOLE_REAL
#define HOLE_REAL double
#endif
#define BLOCK 4
#define TWIN(name) static long name##_twice(long x) { return 2 * x; }

extern int kernel_runs;
int num_threads = 2;
typedef HOLE_REAL real;
struct pair { real count, max; };
enum { FIRST };

TWIN(half)

real max(real a, real b) { return a > b ? a : b; }

#ifdef NEVER_DEFINED
void count(void) { kernel_runs += 1; }
#else
extern void count(void) { kernel_runs++; }
#endif

/* c2omp: end support code */
real dot(const real *x, const real *y, int N)
{
    struct pair total = {0, 0};
    real sum = 0;
    count();
#pragma omp parallel for num_threads(num_threads) schedule(static, BLOCK) reduction(+ : sum)
    for (long i = FIRST; i < half_twice(N) / 2; i++)
        sum += x[i] * y[i];
    total.count = sum;
    return total.count;
}

real largest(const real *x, long n)
{
    real best = x[0];
    count();
#pragma omp parallel for reduction(max : best)
    for (long i = 0; i < n; i++)
        best = max(best, x[i]);
    return best;
}

void scale(real *to, const real *from, real factor, long n)
{
    count();
    while (n-- > 0) /* backwards, so an overlap would show */
        to[n] = factor * from[n];
}

void axpy(long n, real factor, const real *x, long x_step, real *y, long y_step)
{
    static real scratch; /* so it must not run on several threads */
    count();
    for (long i = 0; i < n; i++) {
        scratch = factor * x[i * x_step];
        y[i * y_step] += scratch;
    }
}
