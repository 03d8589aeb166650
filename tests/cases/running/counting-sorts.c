// Stable scatters as people spell them. Each payload shows where its element came from.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 3000
#define KEYS 700
#define DIGIT(x, pass) (((x) >> (8 * (pass))) & 255)

struct item {
    int key;
    double weight;
};
struct bucket {
    char name;
    long next;
};
struct matrix {
    int rows, *start, *column;
    double *value;
};

static int key[N], sorted[N], origin[N], next[KEYS + 1];
static struct item items[N], placed[N];
int i;

static void show(const char *name, const int *values, int count)
{
    unsigned long hash = 0;
    for (int k = 0; k < count; k++)
        hash = hash * 31 + (unsigned)values[k];
    printf("%s %lu\n", name, hash);
}

static void find_starts(int shift)
{
    memset(next, 0, sizeof next);
    for (int k = 0; k < N; k++)
        next[key[k] + shift]++;
    for (int k = 0; k < KEYS; k++)
        next[k + 1] += next[k];
}

static void upwards(void)
{
    int x;
    for (i = 0; i < N; i++) { // expect: kernel
        x = key[i];
        sorted[next[x]++] = x * N + i;
    }
}

static void downwards(size_t n)
{
    for (size_t k = n; k-- > 0;) // expect: kernel
        origin[--next[key[k]]] = (int)k;
}

static void in_two_statements(int n)
{
    for (int k = n - 1; k >= 0; k--) { // expect: kernel
        origin[next[key[k]] - 1] = k;
        next[key[k]]--;
    }
}

static long some_of_them(int n)
{
    long total = 0;
    for (int k = 0; k < n; k++) { // expect: kernel
        const int x = key[k], at = k % 3;
        if (at == 0)
            continue;
        const int place = next[x];
        sorted[place] = x;
        origin[place] = k;
        next[x] = place + 1;
        total += place;
    }
    return total;
}

static void structs(struct bucket *buckets)
{
    for (const struct item *p = items; p < items + N; p++) { // expect: kernel
        struct item copy = *p;
        placed[buckets[copy.key].next++] = copy;
    }
}

static void ranks(int *seen)
{
    for (int k = 0; k < N; k++) // expect: kernel
        origin[k] = seen[key[k] / 2 - 100]++;
}

/* The last digit has a sign, so its buckets are not in the order of their keys. */
static void radix_sort(int *from, int *to, int n)
{
    for (int pass = 0; pass < 4; pass++) {
        size_t count[256] = {0}, below = 0;
        for (int k = 0; k < n; k++)
            count[DIGIT(from[k], pass)]++;
        for (int d = 0; d < 256; d++) {
            const int digit = pass == 3 ? d ^ 128 : d;
            const size_t here = count[digit];
            count[digit] = below;
            below += here;
        }
        for (int k = 0; k < n; k++) // expect: kernel
            to[count[DIGIT(from[k], pass)]++] = from[k];
        int *swap = from;
        from = to;
        to = swap;
    }
}

/* The scatter starts from the histogram's counts, unless `skipped` makes their ranges differ. */
static void counted_first(int n, int skipped)
{
    int k, end[KEYS + 1] = {0};
    for (k = 0; k < n; k++) // expect: kernel
        end[key[k] / 2]++;
    for (k = 1; k < KEYS; k++)
        end[k] += end[k - 1];
    for (k = n - 1; k >= skipped; k--) { // expect: kernel
        const int half = key[k] / 2;
        origin[--end[half]] = k;
    }
    show("counted", origin, N);

    int *start = end;
    memset(end, 0, sizeof end);
    for (k = skipped; k < n; k++) // expect: kernel
        start[key[k] + 1] += 1;
    int below = 0;
    for (k = 0; k <= KEYS; k++)
        start[k] = below += start[k];
    for (k = 0; k < n - skipped; k++) // expect: kernel
        origin[start[key[k]]++] = k;
    show("shifted", origin, below);
}

/* What was counted is out of date. */
static void counted_too_early(int shift, int *alias)
{
    int count[KEYS] = {0};
    for (int k = 0; k < N; k++) // expect: parallel
        count[key[k] >> shift]++;
    for (int k = 0; k < KEYS; k++)
        count[k] = k % 4 * (N / 4) / 2;
    shift++;
    for (int k = 0; k < N; k++) // expect: kernel
        origin[count[key[k] >> shift]++] = k;
    show("another shift", origin, N);
    for (int k = 0; k < N; k++) // expect: parallel
        count[key[k] & 1]++;
    count[0] = 0;
    count[1] = N / 2 - 100;
    *alias ^= 1;
    for (int k = 0; k < N; k++) // expect: kernel
        origin[count[key[k] & 1]++] = k;
    show("another key", origin, N);
}

static void from_origins(int *used, int room, int width)
{
    static struct {
        int count, items[N];
    } lists[4];
    static int wide[6 * N];
    for (int k = 0; k < N; k++) { // expect: kernel
        const int at = next[key[k]] + used[key[k]]++;
        wide[2 * at] = k;
        wide[at * 2 + 1] = -k;
    }
    show("from starts", wide, 2 * N);
    memset(used, 0, KEYS * sizeof *used);
    for (int k = 0; k < N; k++) { // expect: kernel
        const int list = key[k] % 4, at = list * room + used[list]++;
        for (int d = 0; d < width; d++)
            wide[at * width + d] = k + d;
    }
    show("from a pitch", wide, 6 * N);
    for (int k = 0; k < N; k++) // expect: kernel
        lists[key[k] % 4].items[lists[key[k] % 4].count++] = k;
    show("in rows", lists[3].items, lists[3].count);
}

/* Each edge is listed at both of its ends, which may be the same. */
void list_neighbours(const int *ends, int edges, int *end_of_row, int *neighbour)
{
    for (int e = 0; e < edges; e++) {
        end_of_row[ends[2 * e]]++;
        end_of_row[ends[2 * e + 1]]++;
    }
    for (int node = 1; node < KEYS; node++)
        end_of_row[node] += end_of_row[node - 1];
    for (int e = 0; e < edges; e++) { // expect: kernel
        const int from = ends[2 * e], to = ends[2 * e + 1];
        neighbour[--end_of_row[from]] = to;
        neighbour[--end_of_row[to]] = from;
    }
    show("neighbours", neighbour, 2 * edges);
}

static void transpose(const struct matrix *a, struct matrix *t)
{
    for (int row = 0; row < a->rows; row++) // expect: kernel
        for (int k = a->start[row]; k < a->start[row + 1]; k++) {
            int column = a->column[k], at = t->start[column]++;
            t->column[at] = row;
            t->value[at] = a->value[k];
        }
}

int main(void)
{
    static struct bucket buckets[KEYS];
    static int start[N / 10 + 1], spare[N];
    static double value[N], moved[N];
    for (int k = 0; k < N; k++) {
        key[k] = (int)(k * 2654435761u >> 7) % KEYS;
        items[k] = (struct item){key[k], value[k] = k};
        start[k / 10 + 1] = k + 1;
    }
    find_starts(1);
    upwards();
    show("up", sorted, N);
    show("cursors", next, KEYS);
    printf("index %d\n", i);
    downwards(N);
    show("down", origin, N);
    find_starts(0);
    in_two_statements(N);
    show("two", origin, N);
    for (int n = 0; n <= N; n = n * 14 + 1) {
        find_starts(1);
        printf("%ld\n", some_of_them(n));
        show("some", origin, N);
        show("cursors", next, KEYS);
    }

    for (int skipped = 0; skipped < 2; skipped++)
        counted_first(N - 1 - 100 * skipped, skipped);
    counted_too_early(7, &key[5]);

    for (int room = 500; room <= 1000; room += 500) {
        int used[KEYS] = {0};
        find_starts(1);
        from_origins(used, room, 3);
    }

    int degree[KEYS] = {0};
    list_neighbours(key, N / 2, degree, origin);

    /* Cursors that run into each other: later elements overwrite earlier ones. */
    for (int k = 0; k < KEYS; k++)
        next[k] = k * 3 % 1000;
    upwards();
    show("overlapping", sorted, N);
    show("cursors", next, KEYS);

    find_starts(1);
    for (int k = 0; k < KEYS; k++)
        buckets[k].next = next[k];
    structs(buckets);
    for (int k = 0; k < N; k++)
        spare[k] = (int)placed[k].weight;
    show("structs", spare, N);

    struct matrix a = {N / 10, start, key, value}, t = {KEYS, next, origin, moved};
    transpose(&a, &t);
    for (int k = 0; k < N; k++)
        spare[k] = origin[k] * N + (int)moved[k];
    show("transposed", spare, N);

    memset(next, 0, sizeof next);
    ranks(next + 100);
    show("ranks", origin, N);

    for (int k = 0; k < N; k++)
        sorted[k] = (int)(k * 2654435761u);
    radix_sort(sorted, spare, N);
    show("radix", sorted, N);
    return 0;
}
