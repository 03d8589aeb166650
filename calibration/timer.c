/* Times the plans of one kernel, in turns. Each argument is "N,M,K,ELEMENTS,PLANS", where PLANS has
 * a bit for each that is to run. Each gets a line with the seconds of one call for every plan. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

typedef HOLE_REAL real;
typedef void Kernel(int, int, int, real *, const real *, const real *, const int *, unsigned *);

Kernel HOLE_PLANS;
static Kernel *const plans[] = {HOLE_PLANS};

enum { PLAN_COUNT = sizeof plans / sizeof *plans, ROUNDS = 5 };

/* In seconds: the least that is timed, and what limits the rounds of a long call. */
static const double BATCH = 1e-4, SHARE = 12e-3;

typedef struct {
    int n, m, k;
    long elements;
    unsigned plans;
} Size;

static real *a, *b, *c;
static int *keys;
static unsigned *words;

static unsigned next_random(void)
{
    static unsigned long long state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(state >> 33);
}

static int read_size(const char *text, Size *size)
{
    return sscanf(text, "%d,%d,%d,%ld,%u", &size->n, &size->m, &size->k, &size->elements,
                  &size->plans) == 5;
}

static int make_arrays(size_t count)
{
    a = malloc(count * sizeof *a);
    b = malloc(count * sizeof *b);
    c = malloc(count * sizeof *c);
    keys = calloc(count, sizeof *keys);
    words = calloc(count, sizeof *words);
    for (size_t i = 0; a && b && c && i < count; i++) {
        const unsigned bits = next_random();
        a[i] = b[i] = 0.5f + (real)(bits & 1023) / 1024;
        c[i] = 0.5f + (real)(bits >> 10 & 1023) / 1024;
    }
    return a && b && c && keys && words;
}

static double time_calls(Kernel *plan, const Size *size, long calls)
{
    const double start = omp_get_wtime();
    for (long call = 0; call < calls; call++)
        plan(size->n, size->m, size->k, a, b, c, keys, words);
    return (omp_get_wtime() - start) / (double)calls;
}

/* The first call of a round wakes the threads and brings the data to their caches. Noise only ever
 * adds time, so the least counts. */
static void time_plans(const Size *size)
{
    double least[PLAN_COUNT] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (int plan = 0; plan < PLAN_COUNT; plan++) {
            if (!(size->plans >> plan & 1) || (round > 1 && round * round * least[plan] > SHARE))
                continue;
            const double first = time_calls(plans[plan], size, 1);
            const long calls = 1 + (long)(BATCH / (1e-8 + (round ? least[plan] : first)));
            const double each = time_calls(plans[plan], size, calls);
            if (!round || each < least[plan])
                least[plan] = each;
            if (calls == 1 && first < least[plan])
                least[plan] = first;
        }
    for (int plan = 0; plan < PLAN_COUNT; plan++)
        printf("%.4g%c", least[plan], plan + 1 < PLAN_COUNT ? ' ' : '\n');
}

int main(int argc, char **argv)
{
    Size size;
    long most = 1;
    for (int i = 1; i < argc; i++)
        if (read_size(argv[i], &size) && size.elements > most)
            most = size.elements;
    if (HOLE_NEEDS_DEVICE && omp_get_num_devices() < 1) {
        fputs("the OpenMP runtime finds no device; set CC and CFLAGS to build for one\n", stderr);
        return 1;
    }
    if (!make_arrays((size_t)most)) {
        fputs("out of memory\n", stderr);
        return 1;
    }
    for (int i = 1; i < argc && read_size(argv[i], &size); i++) {
        for (long at = 0; HOLE_NEEDS_KEYS && at < size.elements; at++)
            keys[at] = (int)((unsigned long long)next_random() * (unsigned)size.n >> 31);
        time_plans(&size);
    }
    return 0;
}
