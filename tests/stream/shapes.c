/* Loops that are streamed, and near misses. A mark gives words of the loop's reason. */
#include <stdio.h>
#include <stdlib.h>

#define MOST 50
#define SQUARE(v) ((v) * (v))

typedef struct {
    double spot, unused[3], strike;
    float price;
    int kind;
} Deal;

typedef struct {
    double *x, *y, scale;
} Columns;

static double fixed[MOST], table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
static double grid[MOST][7], smooth[MOST][7];

static double pair(const double *at)
{
    return at[0] - at[1];
}

void halo(int n, double *out, const double *in)
{
    for (int i = 1; i < n - 1; i++) /* says: in windows: in, out */
        out[i] = SQUARE(in[i - 1]) + pair(in + i);
}

double in_place(size_t n, double *a, const double *b)
{
    double sum = 0, last = -1;
    size_t i;
    for (i = 0; i < n; i++) { /* says: in windows: a, b */
        last = a[i];
        a[i] = last + b[n - 1 - i];
        sum += last;
    }
    return sum + last;
}

void odd_from_even(int n, double *a)
{
    for (int i = 0; i < n; i++) /* says: in windows: a */
        if (a[2 * i] > 4)
            a[2 * i + 1] = a[2 * i] + a[2 * i + 2];
}

void rows(int n, int m, double *out, const double *in, const double *weight)
{
    for (int i = 1; i < n - 1; i++) /* says: in windows: in, out; whole: weight */
        for (int j = 0; j < m; j++)
            out[i * m + j] = (in[(i - 1) * m + j] + in[(i + 1) * m + j]) * weight[j];
}

void declared(int n)
{
    int i, j;
    for (i = 0; i < n; i++) /* says: in windows: grid, fixed, smooth; whole: table */
        for (j = 0; j < 6; j++)
            smooth[i][j] = grid[i][j + 1] + fixed[i] + table[j];
}

static void gather(int n, double *out, const double *in, const int *from)
{
    for (int i = 0; i < n; i++) /* says: in windows: out; packed by the host: in[from[i]] */
        out[i] = in[from[i]] + i;
}

static void scatter(int n, double *out, const double *in, const int *to)
{
    for (int i = 0; i < n; i++) { /* says: packed by the host: out[to[i]] */
        const int j = to[i];
        out[j] = 2 * out[j] - in[i];
    }
}

/* Iterations may share an element, and packets of it would each lose the other's part. */
static void tally(int n, double *out, const double *in, const int *to)
{
    for (int i = 0; i < n; i++) /* says: whole: out */
        out[to[i] / 4] += in[i];
}

void fields(int n, Deal *deals)
{
    for (int i = 0; i < n; i++) { /* says: host: deals[i].kind, deals[i].spot, deals[i].strike, */
        Deal *deal = &deals[i];
        if (deal->kind)
            deal->price = (float)(deal->spot - deals[i].strike);
    }
}

void members(int n, const Columns *set)
{
    for (int i = 0; i < n; i++) /* says: packed by the host: set->x[i], set->y[i] */
        set->y[i] = set->x[i] * set->scale;
}

void slices(int n, double *out, const double *work)
{
    for (int i = 0; i < n; i++) /* says: packed by the host: work[i], work[ */
        out[i] = work[i] - work[3 * n + i];
}

/* The host must not follow an index that the loop does not. */
static void guarded_gather(int n, double *out, const double *in, const int *from)
{
    for (int i = 0; i < n; i++) /* says: whole: in */
        out[i] = from[i] < MOST ? in[from[i]] : 0;
}

/* Nor one that the loop has yet to write. */
static void fresh_index(int n, double *out, const double *in, int *from)
{
    for (int i = 0; i < n; i++) { /* says: whole: in */
        from[i] = (from[i] + 3) % MOST;
        out[i] = in[from[i]];
    }
}

void columns(int n, int m, double *a)
{
    for (int i = 0; i < n; i++) /* says: not streamed: no array is used at */
        for (int j = 0; j < m; j++)
            a[j * n + i] += j;
}

void own_size(int n)
{
    for (int i = 0; i < n; i++) /* says: not streamed: no array is used at */
        fixed[i] += sizeof fixed;
}

void downwards(int n, double *a)
{
    for (int i = n - 1; i >= 0; i--) /* says: not streamed: it does not count up by one */
        a[i] += i;
}

/* With `a` for `b`, what is read has just been written. */
void same_twice(int n, double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++) { /* says: in windows: a, b, c */
        a[i] = i;
        c[i] = b[i] + 1;
    }
}

static void show(const double *values, int count)
{
    unsigned long hash = 0;
    for (int i = 0; i < count; i++)
        hash = hash * 31 + (unsigned long)(long)values[i];
    printf(" %lx", hash);
}

static double *numbers(int count)
{
    static unsigned seed = 1;
    double *values = malloc(sizeof *values * (size_t)count);
    for (int i = 0; i < count; i++)
        values[i] = (seed = seed * 1103515245 + 12345) >> 28;
    return values;
}

static void try_size(int n)
{
    double *a = numbers(5 * MOST), *b = numbers(5 * MOST), *c = numbers(5 * MOST);
    int *order = calloc(MOST, sizeof *order);
    Deal *deals = calloc(MOST, sizeof *deals);
    const Columns set = {b, c, 2};
    for (int i = 0, next = 0; i < MOST; i++, next = (next + 7) % MOST) {
        order[i] = next;
        deals[i] = (Deal){a[i], {1, 2, 3}, b[i], -7, next % 3};
        fixed[i] = grid[i][next % 7] = c[i];
    }
    /* Each loop finds what the one before it left, on the device or on the host. */
    downwards(n, b);
    halo(n, a, b);
    columns(n, 3, a);
    printf("%d: %g", n, in_place((size_t)n, a, b));
    odd_from_even(n, a);
    downwards(n, c);
    rows(n, 5, b, a, c);
    gather(n, c, b, order);
    downwards(n, c);
    scatter(n, a, c, order);
    tally(n, b, a, order);
    show(a, 5 * MOST), show(b, 5 * MOST), show(c, 5 * MOST);
    own_size(n);
    declared(n);
    for (int i = 0; i < MOST; i++)
        if (i % 7 == 0 || i == n - 1)
            show(smooth[i], 7);
    fields(n, deals);
    for (int i = 0; i < MOST; i++)
        printf(" %g", deals[i].price + deals[i].unused[1]);
    members(n, &set);
    slices(n, a, c);
    fresh_index(n, b, a, order);
    order[n / 2] = 1 << 30;
    guarded_gather(n, c, b, order);
    show(a, 5 * MOST), show(b, 5 * MOST), show(c, 5 * MOST);
    same_twice(n, a, a, c);
    show(c, MOST);
    same_twice(n, c, b, a);
    show(a, MOST);
    puts("");
    free(a), free(b), free(c), free(order), free(deals);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        try_size((int)strtol(argv[i], NULL, 10));
    return 0;
}
