// Groups synthetic sensor readings into clusters by repeated nearest-centre assignment.
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long long rng_state = 20240607ULL;

static double uniform(void)
{
    rng_state = rng_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (double)(rng_state >> 11) / 9007199254740992.0;
}

/* One block of numbers with a table of row pointers into it. */
static double **new_table(int rows, int cols)
{
    double **t = malloc(rows * sizeof(double *));
    double *block = calloc((size_t)rows * cols, sizeof(double));
    if (t == NULL || block == NULL) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    for (int r = 0; r < rows; r++)
        t[r] = block + (size_t)r * cols;
    return t;
}

static void free_table(double **t)
{
    free(t[0]);
    free(t);
}

static int closest(double *sample, double **centre, int groups, int dims, double *gap)
{
    int pick = 0;
    *gap = DBL_MAX;
    for (int g = 0; g < groups; g++) {
        double d2 = 0.0;
        for (int f = 0; f < dims; f++)
            d2 += (sample[f] - centre[g][f]) * (sample[f] - centre[g][f]);
        if (d2 < *gap) {
            *gap = d2;
            pick = g;
        }
    }
    return pick;
}

static int cluster(double **sample, int count, int dims, double **centre, int groups, int *label, double *spread)
{
    double **total = new_table(groups, dims);
    int *members = calloc(groups, sizeof(int));
    int s, g, f, moved = count, rounds = 0;
    double gap, cost = 0.0;

    while (rounds < 4 && moved > 0) { // expect: serial
        moved = 0;
        cost = 0.0;
        for (s = 0; s < count; s++) { // expect: parallel
            g = closest(sample[s], centre, groups, dims, &gap);
            cost += gap;
            if (label[s] != g) {
                label[s] = g;
                moved++;
            }
            members[g]++;
            for (f = 0; f < dims; f++)
                total[g][f] += sample[s][f];
        }
        for (g = 0; g < groups; g++) {
            for (f = 0; f < dims; f++) {
                if (members[g])
                    centre[g][f] = total[g][f] / members[g];
                total[g][f] = 0.0;
            }
            members[g] = 0;
        }
        rounds++;
    }

    *spread = cost;
    free_table(total);
    free(members);
    return rounds;
}

int main(void)
{
    int count = 2500, dims = 12, groups = 24;
    double **sample = new_table(count, dims);
    double **centre = new_table(groups, dims);
    int *label = malloc(count * sizeof(int));
    double spread, centre_sum = 0.0;
    long label_sum = 0;

    for (int s = 0; s < count; s++) {
        int family = (int)(uniform() * 17);
        for (int f = 0; f < dims; f++)
            sample[s][f] = (family * (f + 3)) % 11 + 6.0 * uniform();
        label[s] = -1;
    }
    for (int g = 0; g < groups; g++)
        for (int f = 0; f < dims; f++)
            centre[g][f] = sample[g * 97][f];

    int rounds = cluster(sample, count, dims, centre, groups, label, &spread);

    for (int s = 0; s < count; s++)
        label_sum += (long)label[s] * (s % 13 + 1);
    for (int g = 0; g < groups; g++)
        for (int f = 0; f < dims; f++)
            centre_sum += centre[g][f] * (g + 1);
    printf("rounds %d\n", rounds);
    printf("spread %.10g\n", spread);
    printf("labels %ld\n", label_sum);
    printf("centres %.10g\n", centre_sum);
    free_table(sample);
    free_table(centre);
    free(label);
    return 0;
}
