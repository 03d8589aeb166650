// Filters whose count is a pointer or lies in memory, and whose outputs have no room to spare.
#include <stdio.h>
#include <string.h>

#define N 900

typedef struct {
    char *bytes;
    size_t length;
} Buffer;

typedef struct {
    int entries, *start, *column, *value;
} Sparse;

static int pool[4 * N];

static void show(const char *name, long count)
{
    unsigned hash = 0;
    for (int i = 0; i < 4 * N; i++) {
        hash = hash * 31 + (unsigned)pool[i];
        pool[i] = i * 37 % 11 - 7;
    }
    printf("%s %ld %u\n", name, count, hash);
}

int *copy_positive(int *out, const int *in, int n)
{
    for (const int *end = in + n; in < end; in++) // expect: kernel
        if (*in > 0)
            *out++ = *in;
    return out;
}

void list_above(int *out, int *count, const int *in, int n, int least)
{
    for (int i = 0; i < n; i++) // expect: kernel
        if (in[i] > least)
            out[(*count)++] = i;
}

void drop_blanks(Buffer *buffer, const char *text, size_t n)
{
    for (size_t i = 0; i < n; i++) { // expect: kernel
        if (text[i] == ' ')
            continue;
        buffer->bytes[buffer->length] = text[i];
        buffer->length += 1;
    }
}

void compress(Sparse *to, const int *dense, int rows, int columns)
{
    for (int i = 0; i < rows; i++) { // expect: kernel
        to->start[i] = to->entries;
        for (int j = 0; j < columns; j++)
            if (dense[i * columns + j] > 2) {
                to->column[to->entries] = j;
                to->value[to->entries++] = dense[i * columns + j];
            }
    }
}

int main(void)
{
    show("start", 0);
    for (int shift = -N; shift <= N; shift += N / 9) {
        int *in = pool + N, count = 1;
        show("pointer", copy_positive(in + shift, in, N) - pool);
        list_above(in + shift, &count, in, N, 0);
        show("count", count);
        Sparse sparse = {0, pool + 3 * N, in + shift, pool + 3 * N + 100};
        compress(&sparse, in, 30, N / 30);
        show("rows", sparse.entries);
    }
    pool[N] = 0;
    list_above(pool + N, pool + N, pool, N, 0);
    show("the count among the slots", 0);

    char kept[40] = ">";
    Buffer buffer = {kept, 1};
    const char *text = "a count that lies in memory";
    drop_blanks(&buffer, text, strlen(text));
    printf("%s %zu\n", kept, buffer.length);

    /* With nothing to keep, nothing may be read through these pointers. */
    drop_blanks(NULL, "      ", 6);
    list_above(NULL, NULL, pool, N, 100);
    return 0;
}
