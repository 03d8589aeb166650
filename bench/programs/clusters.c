/* clusters.c - k-means: finds each point's nearest centre, then moves the centres. */
#include "common.h"

#include <float.h>
#include <string.h>

enum { CENTRES = 24, FEATURES = 16 };

static double centre[CENTRES][FEATURES];

static double squared_distance(const double *a, const double *b)
{
    double sum = 0;
    /* by hand: omp simd reduction(+ : sum) */
    for (int f = 0; f < FEATURES; f++)
        sum += (a[f] - b[f]) * (a[f] - b[f]);
    return sum;
}

static void assign(int count, const double *points, int *label)
{
    /* by hand: omp parallel for */
    for (int p = 0; p < count; p++) {
        double nearest = DBL_MAX;
        for (int c = 0; c < CENTRES; c++) {
            const double distance = squared_distance(points + p * FEATURES, centre[c]);
            if (distance < nearest) {
                nearest = distance;
                label[p] = c;
            }
        }
    }
}

static void move_centres(int count, const double *points, const int *label)
{
    double sum[CENTRES][FEATURES] = {{0}};
    int members[CENTRES] = {0};
    /* by hand: omp parallel for reduction(+ : sum, members) */
    for (int p = 0; p < count; p++) {
        members[label[p]]++;
        for (int f = 0; f < FEATURES; f++)
            sum[label[p]][f] += points[p * FEATURES + f];
    }
    for (int c = 0; c < CENTRES; c++)
        if (members[c] > 0)
            for (int f = 0; f < FEATURES; f++)
                centre[c][f] = sum[c][f] / members[c];
}

int main(int argc, char **argv)
{
    const int count = CENTRES * argument(argc, argv, 1, 4000), rounds = argument(argc, argv, 2, 20);
    double *points = random_doubles(1, (size_t)count * FEATURES);
    int *label = allocate(count, sizeof *label);
    memcpy(centre, points, sizeof centre);

    const double start = now();
    for (int round = 0; round < rounds; round++) {
        assign(count, points, label);
        move_centres(count, points, label);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, label[e]);
    PRINT_GRID_CHECKSUM(r, CENTRES, c, FEATURES, centre[r][c]);
    free(points);
    free(label);
    return 0;
}
