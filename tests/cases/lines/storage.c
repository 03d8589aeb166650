// Line solvers that keep their scratch in every way, over counts that leave some lines over.
// fp: exact
// also-build: -DB=2 -DSHIFT=0.75
// also-build: -DC2OMP_NO_DISPATCH
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef B
#define B 3
#endif
#ifndef SHIFT
#define SHIFT 4.5
#endif
enum { NX = 5, NY = 7, NZ = 11 };

typedef double Block[B][B];
typedef struct {
    double u[B];
    int weight;
} Cell;
typedef struct {
    int n;
    Cell *cells;
} Grid;

static double field[NZ][NY][NX][B];
static Block upper[NZ];
double pivot;
int verbose;

static void print(const char *name, const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = sum * 0.999 + values[i];
    printf("%s %a\n", name, sum);
}

static void eliminate(Block d, Block c, double *r)
{
    for (int p = 0; p < B; p++) {
        pivot = 1 / d[p][p];
        for (int q = 0; q < B; q++)
            d[p][q] *= pivot, c[p][q] *= pivot;
        r[p] *= pivot;
        for (int row = 0; row < B; row++) {
            if (row == p)
                continue;
            const double factor = d[row][p];
            for (int q = 0; q < B; q++) {
                d[row][q] -= factor * d[p][q];
                c[row][q] -= factor * c[p][q];
            }
            r[row] -= factor * r[p];
        }
    }
}

/* Global scratch and a global temporary, which are read afterwards, as the indices are. */
static void blocks_in_globals(int nx, int ny)
{
    int i = -1, j, k, m, n;
    for (j = 0; j < ny; j++) // expect: kernel
        for (i = nx - 1; i >= 0; i--) {
            for (k = 0; k < NZ; k++) {
                Block diagonal = {{0}};
                for (m = 0; m < B; m++)
                    for (n = 0; n < B; n++) {
                        upper[k][m][n] = -0.1 * (m + 1) / (n + i + 2);
                        diagonal[m][n] += m == n ? SHIFT + field[k][j][i][m] : 0.2;
                    }
                if (k > 0)
                    for (m = 0; m < B; m++) {
                        field[k][j][i][m] += 0.3 * field[k - 1][j][i][m];
                        for (n = 0; n < B; n++)
                            diagonal[m][n] += 0.3 * upper[k - 1][m][n];
                    }
                eliminate(diagonal, upper[k], field[k][j][i]);
            }
            for (k = NZ - 2; k >= 0; k--)
                for (m = 0; m < B; m++)
                    for (n = 0; n < B; n++)
                        field[k][j][i][m] -= upper[k][m][n] * field[k + 1][j][i][n];
        }
    printf("%d %d %a\n", i, j, pivot);
}

static void thomas(int n, const double *d, double *x, int stride)
{
    double *c = (double *)malloc(n * sizeof *c), y[n];
    if (!c) {
        perror("malloc");
        exit(1);
    }
    assert(n > 1);
    if (verbose)
        printf("a line of %d\n", n);
    c[0] = 1 / d[0];
    y[0] = x[0] * c[0];
    for (int i = 1; i < n; i++) {
        c[i] = 1 / (d[i] - c[i - 1]);
        y[i] = (x[i * stride] + y[i - 1]) * c[i];
    }
    x[(n - 1) * stride] = y[n - 1];
    for (int i = n - 2; i >= 0; i--)
        x[i * stride] = y[i] += c[i] * y[i + 1];
    free(c);
}

/* Scratch behind a pointer, from malloc() and of variable length. */
static void columns(int rows, int count, double *restrict x, double *restrict work)
{
    for (int line = 1; line < count; line += 2) { // expect: kernel
        for (int i = 0; i < rows; i++)
            work[i] = SHIFT + x[i * count + line] * x[i * count + line];
        thomas(rows, work, x + line, count);
    }
}

typedef struct {
    float lower, diagonal[2];
} Row;

static float relax(float value, double by)
{
    value *= by;
    return value + 1;
}

static void solve_rows(int n, Row rows[n], float x[n][2])
{
    for (int i = 1; i < n; i++)
        for (int m = 0; m < 2; m++) {
            const float w = rows[i].lower / rows[i - 1].diagonal[m];
            (rows + i)->diagonal[m] -= w * 0.25;
            x[i][m] -= w * x[i - 1][m];
        }
    for (int i = n - 2; i >= 0; i--)
        for (int m = 0; m < 2; m++)
            x[i][m] = (x[i][m] - 0.25f * x[i + 1][m]) / rows[i].diagonal[m];
}

/* Floats with doubles among them, in structs and in arrays of variable length. */
static void floats(int count, int n, float x[count][n][2])
{
    Row rows[n];
    for (int line = 0; line < count; line++) { // expect: kernel
        for (int i = 0; i < n; i++) {
            rows[i].lower = -0.5f;
            rows[i].diagonal[0] = rows[i].diagonal[1] = relax(3 + i % 2, 1.1) + line;
        }
        solve_rows(n, rows, x[line]);
    }
}

static double ends[40] = {0.5};

/* Shared structs, copies of blocks, and scratch whose first element is only read. */
static void cells(const Grid *grid, int count)
{
    const int n = grid->n;
    for (int line = 0; line < count; line++) { // expect: kernel
        Cell *cell = &grid->cells[line * n];
        double copy[40][B], zero[B];
        memset(zero, 0, sizeof zero);
        for (int i = 0; i < n; i++)
            memcpy(copy[i], cell[i].u, B * sizeof(double));
        for (int i = 1; i < n; i++) {
            ends[i] = 1 / (cell[i].weight + 2 - ends[0]);
            for (int m = 0; m < B; m++)
                copy[i][m] = (copy[i][m] + copy[i - 1][m] + zero[m]) * ends[i];
        }
        memcpy(zero, copy[n - 1], sizeof zero);
        for (int i = n - 2; i >= 0; i--)
            for (int m = 0; m < B; m++)
                cell[i].u[m] = zero[m] = copy[i][m] + ends[i + 1] * zero[m];
    }
}

int main(int argc, char **argv)
{
    static double flat[30 * 27], work[30];
    static float pairs[19][12][2];
    static Cell all[9 * 13];
    const Grid grid = {13, all};
    (void)argv;
    verbose = argc > 5;
    for (int i = 0; i < NZ * NY * NX * B; i++)
        field[i / B / NX / NY][i / B / NX % NY][i / B % NX][i % B] = i % 13 * 0.125;
    for (int i = 0; i < 30 * 27; i++)
        flat[i] = i % 7 - 3;
    for (int i = 0; i < 19 * 12 * 2; i++)
        pairs[i / 24][i / 2 % 12][i % 2] = (float)(i % 5);
    for (int i = 0; i < 9 * 13 * B; i++) {
        all[i / B].u[i % B] = i % 11;
        all[i / B].weight = i % 3 + 1;
    }
    for (int size = 0; size <= NX; size++) {
        blocks_in_globals(size, size + 2);
        columns(30, 5 * size + 2, flat, work);
        floats(3 * size + 4, 12, pairs);
        cells(&grid, size + 4);
    }
    for (int k = 0; k < NZ; k++)
        for (int i = 0; i < NY * NX; i++)
            print("field", field[k][i / NX][i % NX], B);
    print("upper", upper[3][1], B);
    print("flat", flat, 30 * 27);
    print("work", work, 30);
    print("ends", ends, 40);
    for (int i = 0; i < 19 * 12; i++)
        printf("%a %a\n", pairs[i / 12][i % 12][0], pairs[i / 12][i % 12][1]);
    for (int i = 0; i < 9 * 13; i++)
        print("cell", all[i].u, B);
    return 0;
}
