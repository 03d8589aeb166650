/* What programs leave unsaid, since their own compiler did not need to be told. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#define N 900
static int keys[N], from[N], out[N], hits, wide[3000000];
static double grid[3 * N];

static void faces(double *cells, int layers, int rows, int columns)
{
#pragma acc parallel loop collapse(2)
    for (int j = 0; j < rows; j++) { /* expect: parallel */
        for (int k = 0; k < columns; k++) {
            cells[j * columns + k] += j;
            cells[(layers - 1) * rows * columns + j * columns + k] += k;
        };
    }
}

/* Each of the user's threads has its own scalars in the construct. */
static void thirds(void)
{
    int i, key;
#pragma omp parallel for
    for (int part = 0; part < 3; part++) {
#pragma acc parallel loop
        for (i = part; i < N; i += 3) {
            key = keys[i];
            out[i] += key * key;
        }
#pragma acc kernels
        for (i = part; i < N; i += 3)
            out[i]++;
    }
}

static void scratch(void)
{
    int row[16] = {1}, exponent;
#pragma acc parallel loop firstprivate(row)
    for (int i = 0; i < N; i++) { /* expect: parallel */
        for (int j = 1; j <= keys[i]; j++)
            row[j] = i + j;
        out[from[i]] += row[keys[i]];
    }
#pragma acc parallel
    {
        int own[16];
#pragma acc loop gang
        for (int i = 0; i < N; i++) { /* expect: parallel */
            own[keys[i]] = i;
            out[from[i]] += own[keys[i] & 15];
        }
    }
#pragma acc parallel private(row)
    {
#pragma acc loop gang
        for (int i = 0; i < N; i++) { /* expect: parallel */
            for (int j = 0; j < 13; j++)
                row[j] = i * j;
            out[from[i]] += row[keys[i]];
        }
#pragma acc loop gang
        for (int i = 0; i < N; i++) /* expect: parallel */
            row[keys[i]] = i, grid[from[i]] += row[keys[i] & 15];
    }
#pragma acc parallel
    {
        int latest[16] = {0};
#pragma acc loop gang
        for (int i = 0; i < N; i++)
            latest[keys[i]] = latest[keys[i]] * 3 % 1000 + i;
#pragma acc atomic
        out[0] += latest[1];
    }
#pragma acc parallel loop private(wide)
    for (int i = 0; i < 9; i++) { /* expect: parallel */
        wide[keys[i] * 1000] = i;
        out[from[i]] += wide[keys[i] * 1000];
    }
#pragma acc kernels loop independent
    for (int i = 0; i < N; i++) { /* expect: untouched */
        for (int j = 0; j <= keys[i]; j++)
            row[j] = i - j;
        out[from[i]] += row[keys[i] / 2];
    }
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        grid[i] = frexp(grid[i], &exponent);
        out[i] += exponent;
    }
}

int main(int argc, char **argv)
{
    double error = 0;
    long sum = 1;
    for (int i = 0; i < N; i++) {
        keys[i] = i * i % 13;
        from[i] = (7 * i + 3) % N;
    }
    faces(grid, 2 + (argc && argv), 30, N / 30);
    thirds();
    scratch();
#pragma acc parallel loop
    for (int i = 0; i < N; i++) { /* expect: parallel */
        assert(keys[from[i]] < 13);
#pragma acc loop
        for (int j = 0; j < 3; j++)
            error = fmax(error, grid[j * N + i]);
        sum += out[i] * (i % 5);
#pragma acc atomic
        hits += keys[i] == 1;
    }
    printf("%g %ld %d\n", error, sum, hits);
    return 0;
}
