/* Sweeps whose points are heavy, so that their pipelines go by diagonals, and near misses.
 * // fp: exact */
#include <stddef.h>
#include <stdio.h>

enum { SIDE = 75, PARTS = 4 };

static double v[SIDE][SIDE][PARTS], block[SIDE][SIDE][PARTS][PARTS], rest[SIDE][SIDE][PARTS];
static unsigned cells[SIDE * SIDE];

#define STIR(x) ((x) = (x) * 2654435761u + ((x) >> 7), (x) ^= (x) >> 11, (x) += (x) << 5)
#define CHURN(x) (STIR(x), STIR(x), STIR(x), STIR(x), STIR(x), STIR(x), STIR(x), STIR(x), STIR(x))

static void lower(int rows, int columns)
{
    int i, j, m, n;
    double sum, t[PARTS];
    for (j = 1; j < rows; j++) // expect: pipeline
        for (i = 1; i < columns; i++) {
            sum = 0;
            for (m = 0; m < PARTS; m++) {
                for (n = 0; n < PARTS; n++)
                    sum = 0.5 * sum - block[j][i][m][n] * (v[j - 1][i][n] + 0.5 * v[j][i - 1][n]);
                t[m] = sum + v[j][i][m];
            }
            for (m = 0; m < PARTS; m++)
                v[j][i][m] = sum = t[m] / (1 + block[j][i][m][m]) + 0.125 * sum;
        }
}

/* The first nest is dealt out from its far end, as the sweep is. */
static long upper(int rows, int columns)
{
    long visits = 0;
    for (int j = rows - 2; j >= 0; j--) // expect: parallel
        for (int i = columns - 2; i >= 0; i--) {
            rest[j][i][(i + j) & 3] += v[j][i][0];
            visits += i + 3 * j;
        }
    for (int j = rows - 2; j >= 0; j--) { // expect: pipeline
        for (int i = columns - 2; i >= 0; i--) {
            double t = 0;
            for (int m = 0; m < PARTS; m++) {
                for (int n = 0; n < PARTS; n++)
                    t = 0.5 * t + block[j][i][n][m] * (v[j + 1][i][n] - v[j][i + 1][n]);
                v[j][i][m] = 0.5 * v[j][i][m] - t + 0.01 * rest[j][i][m];
            }
        }
    }
    return visits;
}

/* The loops in its point may get directives of their own. */
static void with_vectors(int rows, int columns)
{
    for (int j = 1; j < rows; j++)
        for (int i = 1; i < columns; i++)
            for (int m = 0; m < PARTS; m++)
                for (int n = 0; n < PARTS; n++)
                    block[j][i][m][n] = 0.5 * block[j][i][m][n] +
                                        0.25 * (block[j - 1][i][m][n] + block[j][i - 1][m][n]);
}

static unsigned zigzag(size_t rows, size_t columns)
{
    unsigned total = 0;
    for (size_t r = 1; r < rows; r++) // expect: pipeline
        for (size_t c = columns; c > 0; c--) {
            unsigned x = cells[(r - 1) * SIDE + c - 1] + 3 * cells[r * SIDE + c];
            CHURN(x);
            if (x % 5 == 0)
                continue;
            total += cells[r * SIDE + c - 1] = x + __LINE__;
        }
    return total;
}

/* Its last values are wanted, so it keeps to rows. */
static unsigned keeps_last(unsigned (*grid)[SIDE], int rows, int columns)
{
    unsigned x = 0;
    int r, c = -1;
    for (r = 1; r < rows; r++) // expect: pipeline
        for (c = 1; c < columns; c++) {
            x = grid[r - 1][c] ^ grid[r][c - 1];
            CHURN(x);
            grid[r][c] += x;
        }
    return x + (unsigned)(100 * r + c);
}

/* In each of these, a point needs another of its own diagonal. */
static void refused(unsigned (*grid)[SIDE], int rows, int columns)
{
    for (int r = 1; r < rows; r++) // expect: serial
        for (int c = 1; c < columns - 1; c++) {
            unsigned x = grid[r - 1][c + 1] + grid[r][c - 1];
            CHURN(x);
            grid[r][c] += x;
        }
    unsigned carried[2] = {1, 2};
    for (int r = 1; r < rows; r++) // expect: serial
        for (int c = 0; c < columns; c++) {
            if (c == 0)
                carried[0] = 7;
            carried[0] += grid[r - 1][c];
            CHURN(carried[0]);
            grid[r][c] += carried[0];
        }
}

static void show(void)
{
    double sum = 0;
    unsigned hash = 0;
    for (int at = 0; at < SIDE * SIDE; at++) {
        sum = 0.999 * sum + v[at / SIDE][at % SIDE][at % PARTS];
        hash = hash * 31 + cells[at];
    }
    printf("%.17g %u %d\n", sum, hash, __LINE__);
}

int main(void)
{
    static const int sizes[][2] = {{0, 5}, {5, 0}, {2, 2}, {3, 74}, {74, 3}, {23, 17}, {74, 74}};
    unsigned seed = 1;
    for (int at = 0; at < SIDE * SIDE * PARTS * PARTS; at++) {
        const int j = at / 16 / SIDE, i = at / 16 % SIDE;
        cells[at / 16] = STIR(seed);
        v[j][i][at % 4] = seed % 100;
        block[j][i][at / 4 % 4][at % 4] = seed % 13 / 200.0;
    }
    for (int s = 0; s < 7; s++) {
        const int rows = sizes[s][0], columns = sizes[s][1];
        with_vectors(rows, columns);
        lower(rows, columns);
        printf("%ld\n", upper(rows, columns));
        printf("%u\n", zigzag((size_t)rows, (size_t)columns));
        printf("%u\n", keeps_last((unsigned(*)[SIDE])cells, rows, columns));
        refused((unsigned(*)[SIDE])cells, rows, columns);
        show();
    }
    return 0;
}
