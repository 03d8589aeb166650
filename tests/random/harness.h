/* harness.h - Runs the cases of a generated program, and prints a digest of what each one did.
 * The program defines the element type T first. Loops in a header are never translated. */
#ifndef TESTS_RANDOM_HARNESS_H
#define TESTS_RANDOM_HARNESS_H

int printf(const char *format, ...);

/* No subscript that grammar.c writes goes further than REACH from its pointer. */
enum { REACH = 1600, POOL = 6 * REACH + 64, SIDE = 24 };

static T pool[POOL], grid[SIDE][SIDE], other[SIDE][SIDE], total;
static struct {
    T value, items[SIDE];
} cells[SIDE];
static int picks[SIDE];
static unsigned long long digest;

#define EIGHT 8

typedef struct {
    int count;
    T *data;
} Shape;

typedef void Case(T *a, T *b, T *c, int n, int m, int s);

/* Small whole numbers add up exactly in any order. Large floating ones, which only overlapping
 * matrices produce, do not, so they all count as equal. */
static void record(T value)
{
    const int is_inexact = (T)0.5 > 0 && !(value < 1e6 && value > -1e6);
    digest = digest * 1000003 + (is_inexact ? 1 : (unsigned long long)(long long)value);
}

static long twice(long x)
{
    return 2 * x;
}

static void point_rows(T **rows, T *first, int stride)
{
    for (int i = 0; i < SIDE; i++)
        rows[i] = first + i * stride;
}

static void reset(void)
{
    for (unsigned i = 0; i < POOL; i++)
        pool[i] = (T)(i * 2654435761U >> 30);
    for (int i = 0; i < SIDE; i++) {
        picks[i] = i * i % 7;
        for (int j = 0; j < SIDE; j++) {
            grid[i][j] = (T)((i * 5 + j * j) % 4);
            other[i][j] = (T)((i * j + i / 2) % 3);
            cells[i].value = cells[i].items[j] = (T)((i + j) % 3);
        }
    }
    total = 1;
}

static void record_memory(void)
{
    for (int i = 0; i < POOL; i++)
        record(pool[i]);
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) {
            record(grid[i][j]);
            record(other[i][j]);
            record(j ? cells[i].items[j - 1] : cells[i].value);
        }
    record(total);
}

static void run(int number, Case *function)
{
    /* Where a, b and c point, from the first REACH; then n, m and s. */
    enum { FAR = 2 * REACH, FARTHER = 4 * REACH };
    static const int calls[][6] = {
        {0, FAR, FARTHER, 9, 9, 1}, {0, FAR, FARTHER, 9, 4, 2},  {0, FAR, FARTHER, 5, 8, -1},
        {0, FAR, FARTHER, 7, 7, 0}, {0, FAR, FARTHER, 0, 5, 1},  {0, FAR, FARTHER, 6, 0, 3},
        {0, FAR, FARTHER, 1, 1, 9}, {0, FAR, FARTHER, 8, 1, -9}, {0, 0, 0, 9, 8, 1},
        {0, 0, FAR, 8, 8, 2},       {0, FAR, FAR, 8, 9, 9},      {1, 0, FAR, 9, 5, 1},
        {0, 1, FAR, 9, 5, -2},      {0, FAR, 1, 7, 9, 1},        {8, 0, 16, 9, 9, 1},
        {0, 8, 9, 9, 3, 3},         {63, FAR, 0, 8, 8, 1},       {0, 63, FAR, 8, 8, 8},
    };
    printf("case %d:", number);
    for (unsigned i = 0; i < sizeof calls / sizeof *calls; i++) {
        const int *call = calls[i];
        T *origin = pool + REACH;
        reset();
        digest = 0;
        function(origin + call[0], origin + call[1], origin + call[2], call[3], call[4], call[5]);
        record_memory();
        printf(" %llu", digest % 999983);
    }
    printf("\n");
}

#endif
