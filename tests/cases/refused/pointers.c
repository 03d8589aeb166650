// Pointers that come to overlap in roundabout ways. Each has a loop of its own, so that what is
// known of one does not spoil the proof for another.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 300 };

static void show(const char *name, const int *data, int count)
{
    unsigned long hash = 5381;
    while (count--)
        hash = hash * 33 + (unsigned)*data++;
    printf("%s %lu\n", name, hash);
}

static int *fresh(void)
{
    return calloc(N + 8, sizeof(int));
}

static int *from_arena(void)
{
    static int arena[2 * N], used;
    return arena + used++;
}

static int *remembered;
static int *fresh_but_remembered(void)
{
    return remembered = calloc(N + 8, sizeof(int));
}

static int *fresh_unless_given(int *given)
{
    return given ? given : calloc(N + 8, sizeof(int));
}

static void allocators(void)
{
    int *a = from_arena(), *b = from_arena();
    for (int i = 0; i < N; i++) // expect: serial
        b[i] = a[i] + 1;
    show("arena", b, N);

    int *c = fresh_but_remembered(), *d = remembered + 1;
    for (int i = 0; i < N; i++) // expect: serial
        d[i] = c[i] + 2;
    show("remembered", c, N);

    int *e = fresh_unless_given(NULL), *f = fresh_unless_given(e + 1);
    for (int i = 0; i < N; i++) // expect: serial
        f[i] = e[i] + 3;
    show("given", e, N);
}

struct pair {
    int *first, *second;
};

static struct pair by_value(int *data)
{
    return (struct pair){.second = data + 1, .first = data};
}

static void point(int **pointer, int *target)
{
    *pointer = target;
}

static void copies(void)
{
    int *a = fresh(), *b = fresh(), *next = a + 1;
    memcpy(&b, &next, sizeof b);
    for (int i = 0; i < N; i++) // expect: serial
        b[i] = a[i] + 1;
    show("memcpy", a, N);

    int *c = fresh(), *d = (int *)((uintptr_t)c + sizeof *c);
    for (int i = 0; i < N; i++) // expect: serial
        d[i] = c[i] + 2;
    show("integer", c, N);

    struct pair pair = by_value(fresh());
    for (int i = 0; i < N; i++) // expect: serial
        pair.second[i] = pair.first[i] + 3;
    show("struct", pair.first, N);

    int *e = fresh(), *f = fresh();
    void (*setter)(int **, int *) = point;
    setter(&f, e + 1);
    for (int i = 0; i < N; i++) // expect: serial
        f[i] = e[i] + 4;
    show("out parameter", e, N);

    struct pair as_table = {fresh(), fresh()};
    *(int **)((char *)&as_table + sizeof(int *)) = as_table.first + 1;
    for (int i = 0; i < N; i++) // expect: serial
        as_table.second[i] = as_table.first[i] + 5;
    show("offset", as_table.first, N);

    int *g = fresh(), *h = memchr(g + 1, 0, 1);
    for (int i = 0; i < N; i++) // expect: serial
        h[i] = g[i] + 6;
    show("library", g, N);

    int *k = fresh(), *old = fresh();
    unsigned char *to = (unsigned char *)&old, *from = (unsigned char *)&k;
    for (size_t byte = 0; byte < sizeof k; byte++)
        to[byte] = from[byte];
    for (int i = 0; i < N; i++) // expect: serial
        old[i + 1] = k[i] + 7;
    show("bytes", k, N);

    int **table = malloc(sizeof *table), *m = fresh();
    table[0] = m + 1;
    int *moved = *(int **)realloc(table, 4096);
    for (int i = 0; i < N; i++) // expect: serial
        moved[i] = m[i] + 8;
    show("realloc", m, N);
}

// Both start at one address, but their elements or rows differ in size.
static void widen(int *wide, const unsigned char *narrow)
{
    for (int i = 0; i < N; i++) // expect: serial
        wide[i] = narrow[i] + i + 1;
}

static void reshape(int (*to)[6], int (*from)[4])
{
    for (int i = 0; i < N / 6; i++) // expect: serial
        for (int j = 0; j < 4; j++)
            to[i][j] = from[i][j] + 1;
}

static void tables(void)
{
    int *rows[20], *store = fresh(), order[N], starts[21];
    for (int r = 0; r < 20; r++)
        rows[r] = store + (r == 19 ? 7 : 10 * r);
    for (int r = 0; r < 20; r++) // expect: serial
        for (int j = 0; j < 10; j++)
            rows[r][j] = rows[r][j] * 3 + r;
    show("rows", store, N);

    for (int i = 0; i < N; i++)
        order[i] = i == N - 1 ? 0 : i;
    for (int i = 0; i < N; i++) // expect: serial
        store[order[i]] = i;
    show("last repeats first", store, N);

    for (int r = 0; r <= 20; r++)
        starts[r] = r == 19 ? 0 : 5 * r;
    for (int r = 0; r < 20; r++) // expect: serial
        for (int j = starts[r]; j < starts[r + 1]; j++)
            store[j] = store[j] * 2 + r;
    show("starts", store, N);

    int *self = fresh();
    for (int i = 0; i < N; i++)
        self[i] = i + 1;
    for (int i = 0; i < N; i++) // expect: serial
        self[self[i]] = i / 2;
    show("its own index", self, N);
}

int main(void)
{
    int *wide = fresh(), *shaped = fresh();
    allocators();
    copies();
    widen(wide, (unsigned char *)wide);
    show("widen", wide, N);
    reshape((int (*)[6])shaped, (int (*)[4])shaped);
    show("reshape", shaped, N);
    tables();
    return 0;
}
