// Loops whose subscripts, bounds and extremes come from small functions, and near misses of each.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { H = 24, W = 31 };

typedef struct {
    int rows, cols;
    int *cells;
} Grid;

static int first[H * W], second[H * W];
static long numbers[H];

static int *at(Grid *g, int i, int j) {
    assert(i >= 0 && i < g->rows);
    return &g->cells[i * g->cols + j];
}

static int get(Grid g, int i, int j) { return g.cells[i * g.cols + j]; }
static void put(Grid g, int i, int j, int value) { g.cells[i * g.cols + j] = value; }

static void put_flattened(Grid g, int i, int j, int value) {
    g.cols = 0;
    g.cells[i * g.cols + j] += value;
    g.cells[j] %= 1000;
}

static int clamp(int value, int low, int high) {
    if (value < low)
        return low;
    if (value > high)
        return high;
    return value;
}

static int smaller(int a, int b) { return a < b ? a : b; }
static int nearer_zero(int a, int b) { return a < -b ? a : b; }

static int larger(int a, int b) {
    if (a > b)
        return a;
    return b;
}

static long paths(int n) { return n < 2 ? 1 : paths(n - 1) + paths(n - 2); }

static long visits;
static long counted_paths(int n) { return n < 2 ? ++visits : counted_paths(n - 1) + 1; }

void through_pointers(Grid *to, Grid *from) {
    for (int i = 0; i < to->rows; i++) // expect: parallel
        for (int j = 0; j < to->cols; j++)
            *at(to, i, j) = *at(from, i, j) + j;
}

void through_copies(Grid to, Grid from) {
    for (int i = 0; i < to.rows; i++) // expect: parallel
        for (int j = 0; j < to.cols; j++)
            put(to, i, j, get(from, clamp(i - 1, 0, to.rows - 1), clamp(j + 1, 0, to.cols - 1)) + i);
    for (int i = 0; i < to.rows; i++) // expect: serial
        for (int j = 0; j < to.cols; j++)
            put_flattened(to, i, j, get(to, 0, j) + i);
}

void with_own_memory(int n, int m, const int *in, long *out) {
    for (int i = 0; i < n; i++) { // expect: parallel
        int *row = malloc(m * sizeof *row);
        if (!row) {
            fputs("out of memory\n", stderr);
            exit(1);
        }
        memcpy(row, in + i * m, m * sizeof(int));
        out[i] += row[m / 2];
        free(row);
    }
    for (int i = 0; i < n; i++) { // expect: parallel
        int row[m];
        for (int j = 0; j < m; j++)
            row[j] = in[i * m + j] * j;
        out[i] += row[i % m];
    }
}

static void show(const char *name) {
    unsigned long sum = 0;
    for (int i = 0; i < H * W; i++)
        sum = sum * 31 + (unsigned long)(first[i] + 3 * second[i] + numbers[i % H]);
    printf("%s %lu\n", name, sum);
}

int main(void) {
    Grid a = {H, W, first}, b = {H, W, second};
    for (int i = 0; i < H * W; i++)
        first[i] = i * 37 % 101 - 40;
    through_pointers(&b, &a);
    through_pointers(&b, &b);
    show("pointers");
    through_copies(a, b);
    through_copies(a, a);
    show("copies");
    with_own_memory(H, W, first, numbers);
    show("own memory");

    int least = 0, most = 0, odd = 0;
    for (int i = 0; i < H * W; i++) { // expect: parallel
        least = smaller(least, second[i]);
        most = larger(second[i], most);
    }
    for (int i = 0; i < H * W; i++) // expect: serial
        odd = nearer_zero(odd, second[i]);
    printf("%d %d %d\n", least, most, odd);

    for (int i = 0; i < H; i++) // expect: parallel
        numbers[i] += paths(i % 12);
    for (int i = 0; i < H; i++) // expect: serial
        numbers[i] += counted_paths(i % 12);
    show("recursion");
    return 0;
}
