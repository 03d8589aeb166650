// Keys with no known bounds, and arrays that all lie in one pool, so that only the run can tell
// whether they overlap.
#include <stdio.h>
#include <stdlib.h>

#define N 400000

static int *pool;

static void show(const char *name)
{
    unsigned hash = 0;
    for (int i = 0; i < 4 * N; i++)
        hash = hash * 31 + (unsigned)pool[i];
    printf("%s %u\n", name, hash);
}

static void tally(const int *key, int n, int *count)
{
    for (const int *end = key + n; key < end; key++) // expect: kernel
        count[*key]++;
    count[key[-1]] += 5;
}

static int weigh(const int *key, int n, int *sum)
{
    int i;
    for (i = 0; i < n; i += 2) { // expect: kernel
        const int bin = key[i] / 3;
        if (bin != 5)
            sum[bin] = sum[bin] - i % 5 + 2;
    }
    return i;
}

/* Its size is plain, so each thread gets a copy. Threads also clear and add up copies so large. */
static void tally_below(const int *key, int n, int *count, unsigned bins)
{
    for (int i = 0; i < n; i++) // expect: parallel
        count[key[i] % bins]++;
}

static void add_up(const int *key, const int *term, int n, int *sum)
{
    for (int i = 0; i < n; i++) // expect: kernel
        sum[key[i]] += term[i];
}

static void balance(const int *ends, int edges, int *net)
{
    for (int e = 0; e < edges; e++) { // expect: kernel
        net[ends[2 * e]]--;
        net[ends[2 * e + 1]]++;
    }
}

static void from_starts(const int *key, int n, const int *start, int *used, int *out)
{
    for (int i = 0; i < n; i++) // expect: kernel
        out[start[key[i] & 3] + used[key[i] & 3]++] = i & 7;
}

static void scatter(const int *key, int n, int *next, int *out)
{
    for (int i = 0; i < n; i++) // expect: kernel
        out[next[key[i] & 3]++] = i & 7;
}

int main(void)
{
    pool = calloc(4 * N, sizeof *pool);
    if (!pool)
        return 1;
    int *key = pool, *table = pool + 2 * N;
    for (int i = 0; i < N; i++)
        key[i] = (int)(i * 2654435761u >> 9) % 5000 - 2500;
    tally(key, N, table);
    printf("%d\n", weigh(key, N - 1, table));
    balance(key, N / 2, table);
    show("both signs");

    for (int i = 0; i < N; i++)
        key[i] = (i & 1 ? i : -i) / 50;
    tally(key, N, table);
    show("spreading");
    for (int i = 0; i < N; i++)
        key[i] = (int)(i * 2654435761u >> 9) % (2 * N);
    tally(key, N, table);
    show("sparse");
    tally_below(key, N, table, 20 * 2048);
    tally_below(key, N, table, 30001);
    show("bounded");
    for (int i = 0; i < N; i++)
        key[i] = i % 9;
    tally(key, N, key + N - 20);
    show("bins among the keys");

    /* The terms of key 0 cancel, but between them its bin is read as a term. */
    int *term = pool + N;
    for (int i = 0; i < N; i++) {
        key[i] = i == N - 4 || i == N - 2 ? 0 : 9;
        term[i] = i == N - 2 ? -1 : 1;
    }
    add_up(key, term, N, term + N - 3);
    show("a bin among the terms");

    for (int overlap = 0; overlap < 3; overlap++) {
        int *next = pool + 3 * N + 100, *out = overlap == 1 ? key + 10 : pool + N;
        for (int i = 0; i < N; i++)
            key[i] = i;
        for (int k = 0; k < 4; k++)
            next[k] = k * (N / 4);
        scatter(key, N, next, out);
        if (overlap == 2)
            scatter(next, 4, next, out);
        show("scattered");
        int *start = overlap == 2 ? out + N - 2 : next + 8;
        for (int i = 0; i < N; i++)
            key[i] = i;
        for (int k = 0; k < 4; k++) {
            start[k] = k * (N / 4);
            next[k] = 0;
        }
        from_starts(key, N, start, next, out);
        show("from starts");
    }
    free(pool);
    return 0;
}
