// Loops that get threads, called so that they are empty, tie, overlap or fail their guards.
#include <stdio.h>
#include <stdlib.h>

enum { N = 200, M = 6, SIDE = 30 };
static int in[N], out[3 * N], grid[SIDE][SIDE], kept[M];

static void show(const char *name, const int *data, int count)
{
    unsigned long hash = 5381;
    while (count--)
        hash = hash * 33 + (unsigned)*data++;
    printf("%s %lu\n", name, hash);
}

static void last_scratch(int n, int m)
{
    for (int i = 0; i < n; i++) { // expect: parallel
        for (int j = 0; j < m; j++)
            kept[j] = in[i] + j;
        out[i] = 0;
        for (int j = 0; j < m; j++)
            out[i] += kept[m - 1 - j] * j;
    }
    show("kept", kept, M);
}

static void walk(int *to, const int *from, int n)
{
    int *const start = to;
    while (n-- > 0) // expect: parallel
        *to++ = *from++ + 1;
    printf("walked %d %d\n", n, (int)(to - start));
}

static void second_counter(int n, int step)
{
    int at = N;
    for (int i = 0; i < n; i++) { // expect: parallel
        out[at] = in[i];
        at += step;
    }
    printf("counted %d\n", at);
}

static void extremes(int n, int start)
{
    int most = start, least = start, first = -1, last = -1;
    for (int i = 0; i < n; i++) // expect: parallel
        if (in[i] > most) {
            most = in[i];
            first = i;
        }
    for (int i = n - 1; i >= 0; i--) // expect: parallel
        if (in[i] <= least) {
            least = in[i];
            last = i;
        }
    printf("extremes %d %d %d %d\n", most, first, least, last);
}

// The table has only the bins that the data needs.
static void histogram(int *bins, const unsigned char *bytes, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        bins[bytes[i]]++;
}

static void accumulate(int *total, const int *terms, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        *total += terms[i] % 7;
}

static void scatter(int *to, const int *where, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        to[where[i]] = i;
}

static void scale_rows(int **rows, int n, int m)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = 0; j < m; j++)
            rows[i][j] = rows[i][j] * 3 % 1001 + i;
}

static void sweep(int n, int m)
{
    int i = -1, j = -1;
    for (i = 1; i < n; i++) // expect: pipeline
        for (j = 1; j < m; j++)
            grid[i][j] = (grid[i - 1][j] + 2 * grid[i][j - 1] + i) % 1001;
    show("sweep", grid[SIDE / 2], SIDE);
}

int main(void)
{
    static const int sizes[] = {N, 0, 1, 3, -2};
    unsigned char bytes[N];
    int *bins = calloc(3, sizeof *bins), *rows[N / 10], order[N];
    for (int i = 0; i < N; i++) {
        in[i] = i * i % 13;
        bytes[i] = (unsigned char)(i % 3);
        order[i] = i * 7 % N;
    }
    for (int s = 0; s < 5; s++) {
        const int n = sizes[s];
        last_scratch(n, M - s);
        last_scratch(N, 0);
        walk(out, in, n);
        walk(out + 1, out, n);
        second_counter(n, 1);
        second_counter(N, s - 1 < 2 ? s - 1 : 0);
        extremes(n, 5);
        extremes(N, 6 * s - 6);
        histogram(n > 0 ? bins : NULL, bytes, n);
        accumulate(n > 0 ? &out[0] : NULL, in, n);
        accumulate(&out[2], out, n);
        show("walks and sums", out, 3 * N);
        scatter(out, n > 0 ? order : NULL, n);
        scatter(out + N, in, n);
        for (int r = 0; r < N / 10; r++)
            rows[r] = out + r * (10 - 3 * s / 2);
        scale_rows(rows, N / 10, 9);
        scale_rows(NULL, N / 10, 0);
        show("tables", out, 3 * N);
        sweep(n < SIDE ? n : SIDE, SIDE);
        sweep(SIDE, n < SIDE ? n : 2);
    }
    show("bins", bins, 3);
    free(bins);
    return 0;
}
