// Arrays, rows and fields that a loop only accumulates into.
#include <stdio.h>
#include <stdlib.h>

#define N 3000

static unsigned char bytes[N];
static unsigned short words[N];
static double reals[N];
static long big[65536];
static struct {
    long total;
    double highest;
} stats = {10, -1};

static void small_bins(void)
{
    int counts[4][64] = {{0}};
    double least[8] = {0};
    _Bool seen[8] = {0};
    for (int i = 0; i < N; i++) { // expect: parallel
        counts[i & 3][bytes[i] >> 2]++;
        seen[i & 7] |= bytes[i] == 7;
        if (reals[i] < least[bytes[i] & 7])
            least[bytes[i] & 7] = reals[i];
    }
    printf("%d %d %g %d %d\n", counts[0][0], counts[3][20], least[5], seen[0], seen[1]);
}

// The subscript's type allows 256 bins, but the caller has only 200.
static void short_allocation(int *bins, int *greatest, int n)
{
    for (int i = 0; i < n; i++) { // expect: parallel
        bins[bytes[i]] += 2;
        if (words[i] - 70000 > greatest[bytes[i]])
            greatest[bytes[i]] = words[i] - 70000;
    }
}

static void rows(double **total, int width, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = 0; j < width; j++)
            total[bytes[i] & 3][j] += words[i] % (j + 2);
}

static void fields(long *sum, int n)
{
    for (int i = 0; i < n; i++) { // expect: parallel
        stats.total += bytes[i];
        if (reals[i] > stats.highest)
            stats.highest = reals[i];
        *sum -= i;
        big[words[i]] ^= i;
    }
}

int main(void)
{
    int *bins = calloc(200, sizeof *bins), *greatest = malloc(200 * sizeof *greatest);
    double *total[4];
    long sum = 5;
    if (!bins || !greatest)
        return 1;
    for (int i = 0; i < N; i++) {
        bytes[i] = i * 7 % 200;
        words[i] = i * 997 % 65536;
        reals[i] = words[i] - 30000;
        greatest[i % 200] = -100000;
    }
    for (int i = 0; i < 4; i++)
        total[3 - i] = calloc(5, sizeof(double));
    small_bins();
    for (int n = 0; n <= N; n = 14 * n + 1) {
        short_allocation(bins, greatest, n);
        rows(total, 5, n);
        fields(&sum, n);
        printf("%d %d %g %g\n", bins[7], greatest[14], total[0][4], total[3][1]);
        printf("%ld %g %ld %ld\n", stats.total, stats.highest, sum, big[997]);
    }
    return 0;
}
