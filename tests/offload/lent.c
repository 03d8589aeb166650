/* Locals that callees change, in the shapes in which an optimizing clang overlooks that. */
// also: nvidia
#include <stdio.h>

enum { N = 200 };
static double cells[N][8], sums[N], ranges[N];
static int rounds[N];

typedef struct {
    double least, most;
} Range;

static void add_row(const double *row, double *sum)
{
    int k;
    for (k = 0; k < 8; k++)
        *sum += row[k];
}

static void widen(Range *range, double x) {range->most = x > range->most ? x : range->most;}

static double spread(const double *row)
{
    Range range, *alias = &range;
    range.least = 0, range.most = 0;
    if (row[0] > 0) {
        range.most = 0;
        widen(alias, row[1]);
    }
    return range.most - range.least;
}

int main(void)
{
    for (int i = 0; i < N * 8; i++)
        cells[i / 8][i % 8] = i % 11;
    for (int i = 0; i < N; i++) { // expect: offload
        double sum = 0;
        if (cells[i][0] > 2) {
            sum = 0;
            add_row(cells[i], &sum);
        }
        sums[i] = sum;
    }
    for (int i = 0; i < N; i++) { // expect: offload
        double sum = 0;
        int round;
        for (round = 0; round < 50 && sum < 100; round++)
            add_row(cells[i], &sum);
        rounds[i] = round;
    }
    for (int i = 0; i < N; i++) // expect: offload
        ranges[i] = spread(cells[i]);
    for (int i = 0; i < N; i += 13)
        printf("%g %d %g\n", sums[i], rounds[i], ranges[i]);
    return 0;
}
