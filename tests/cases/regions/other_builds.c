// In a build that the proofs do not cover, the original loops run and the support code goes unused.
// also-build: -DCHECKED
#include <stdio.h>

#define N 30

#ifdef CHECKED
#define NOTE(i) out[0] += (i)
#else
#define NOTE(i)
#endif

static double out[N], grid[N][N];

static void split(int i, double *low, double *high)
{
    *low = i % 7;
    *high = i / 7;
}

static double run(int n, int width, int *restrict bins, const int *restrict order)
{
    double low, high, row[width];
    int left = n;
    for (int i = 0; i < n; i++) { // expect: parallel
        split(i, &low, &high);
        for (int j = 0; j < width; j++)
            row[j] = low * j + high;
        out[i] += row[width - 1] + sizeof row;
        bins[i & 3]++;
        NOTE(i);
    }
    for (int i = 0; i < n; i++) { // expect: parallel
        out[order[i]] = out[order[i]] / 2 + __LINE__;
        NOTE(i);
    }
    for (double *p = out; left > 0; left--, p++) { // expect: parallel
        *p *= 3;
        NOTE(left);
    }
    for (int i = 1; i < n; i++) // expect: parallel
        for (int j = 1; j < n; j++) {
            grid[i][j] = (grid[i - 1][j] + grid[i][j - 1]) / 2 + 1;
            NOTE(j);
        }
    return n > 0 ? low : 0;
}

int main(void)
{
    int bins[4] = {0}, order[N];
    for (int i = 0; i < N; i++)
        order[i] = i * 7 % N;
    printf("%g\n", run(0, 3, bins, order));
    printf("%g\n", run(N, 3, bins, order));
    printf("%g %g %g %d %d\n", out[0], out[9], grid[N - 1][N - 2], bins[1], __LINE__);
    return 0;
}
