// A guard must read only what the loop would read, and OpenMP must be able to count the loop.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

struct image {
    int width, height;
    unsigned char *pixels;
};
struct samples {
    int count;
    int values[];
};

static void invert(struct image *to, const struct image *from, int rows)
{
    for (int r = 0; r < rows; r++) // expect: parallel
        for (int c = 0; c < to->width; c++)
            to->pixels[r * to->width + c] = 255 - from->pixels[r * from->width + c];
}

static void spread(int *out, int n, int total, int parts)
{
    for (int i = 0; i < n; i++)
        if (parts)
            out[i + total / parts] = out[i];
}

static void double_up(struct samples *s, const int *in)
{
    for (int i = 0; i < s->count; i++) // expect: parallel
        s->values[i] = 2 * in[i] % 1000;
}

static long count_between(int from, int to)
{
    long count = 0;
    for (int i = from; i < to; i++) // expect: parallel
        count += i & 1;
    return count;
}

/* Allocated memory may change its type, so the types of these pointers prove nothing. */
static void widen(double *out, const short *in, int n)
{
    for (int i = n - 1; i >= 0; i--) // expect: parallel
        out[i] = in[i];
}

/* The two rows may be one, or a row apart, or overlap in part. */
static void scale_row(int n, int (*to)[n], int (*from)[n], int k)
{
    for (int i = 0; i < n; i++) // expect: parallel
        to[k][i] = 3 * from[k][i] + i;
}

static void scale_rows(void)
{
    static int cells[400];
    for (int shift = 0; shift <= 100; shift += 50)
        scale_row(100, (int (*)[100])(cells + shift), (int (*)[100])cells, 1);
    show("cells", cells, sizeof cells);
}

int main(void)
{
    static unsigned char first[900], second[900];
    static int numbers[400];
    struct image a = {30, 30, first}, b = {30, 30, second}, empty = {0, 0, NULL};
    scale_rows();
    invert(&a, &b, 30);
    invert(&a, &a, 30);
    invert(NULL, NULL, 0);
    invert(&empty, NULL, 30);
    show("first", first, sizeof first);

    numbers[3] = 5;
    spread(numbers, 100, 200, 0);
    spread(numbers, 100, 200, 2);
    show("numbers", numbers, sizeof numbers);

    struct samples *s = calloc(1, sizeof *s + 900 * sizeof(int));
    s->count = 800;
    s->values[0] = 1;
    double_up(s, s->values + 50);
    s->values[10] = 3;
    s->count = 700;
    double_up((struct samples *)(void *)s, s->values + 1);
    show("values", s->values, 900 * sizeof(int));
    free(s);

    printf("%ld %ld\n", count_between(INT_MAX, INT_MIN), count_between(-500, 500));

    short *narrow = malloc(300 * sizeof(short));
    double *wide = malloc(300 * sizeof(double));
    for (int i = 0; i < 300; i++) // expect: parallel
        narrow[i] = (short)i;
    widen(wide, narrow, 300);
    show("wide", wide, 300 * sizeof(double));
    free(narrow);
    free(wide);
    return 0;
}
