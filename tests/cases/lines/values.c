// Blocks that are passed and returned as values, zeroed scratch, and indices that all loops share.
// fp: exact
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINES = 27, N = 12, B = 3 };

typedef struct {
    double at[B][B];
} Block;

typedef struct {
    double at[B];
} Column;

static Column x[LINES][N];
static const Block identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/* The `j` of the exchange is one lane's. Those of the other loops are not. */
static Block inverse(Block a)
{
    Block result = identity;
    int pivot, best, i, j;
    double kept;
    for (pivot = 0; pivot < B; pivot++) {
        best = pivot;
        for (i = pivot + 1; i < B; i++)
            if (fabs(a.at[i][pivot]) > fabs(a.at[best][pivot]))
                best = i;
        if (best != pivot)
            for (j = 0; j < B; j++) {
                kept = a.at[pivot][j], a.at[pivot][j] = a.at[best][j], a.at[best][j] = kept;
                kept = result.at[pivot][j];
                result.at[pivot][j] = result.at[best][j];
                result.at[best][j] = kept;
            }
        kept = 1 / a.at[pivot][pivot];
        for (j = 0; j < B; j++)
            a.at[pivot][j] *= kept, result.at[pivot][j] *= kept;
        for (i = 0; i < B; i++) {
            kept = i == pivot ? 0 : a.at[i][pivot];
            for (j = 0; j < B; j++) {
                a.at[i][j] -= kept * a.at[pivot][j];
                result.at[i][j] -= kept * result.at[pivot][j];
            }
        }
    }
    return result;
}

static Column plus_product(Column sum, Block a, Column b)
{
    for (int i = 0; i < B; i++)
        for (int k = 0; k < B; k++)
            sum.at[i] += a.at[i][k] * b.at[k];
    return sum;
}

/* Here the value of `i` gets out of a loop that each lane runs for itself. */
static double first_large(Column column)
{
    int i;
    for (i = 0; i < B - 1 && column.at[i] < 1; i++)
        ;
    return column.at[i] + i;
}

static void solve(int lines, int n)
{
    Block diagonal;
    for (int line = 0; line < lines; line++) { // expect: kernel
        Block *inverses = calloc((size_t)n, sizeof *inverses);
        Column *own = x[line];
        const Column zero = {{0}};
        for (int i = 1; i < n; i++) {
            diagonal = inverses[i - 1];
            for (int k = 0; k < B; k++)
                diagonal.at[k][(k + line) % B] += 6 + own[i].at[k] * own[i].at[k];
            inverses[i] = inverse(diagonal);
            own[i] = plus_product(zero, inverses[i], plus_product(own[i], identity, own[i - 1]));
        }
        for (int i = n - 2; i >= 0; i--)
            own[i] = plus_product(own[i], inverses[i], own[i + 1]);
        own[0].at[0] = first_large(own[1]);
        free(inverses);
    }
}

int main(void)
{
    for (int i = 0; i < LINES * N * B; i++)
        x[i / (N * B)][i / B % N].at[i % B] = i * 5 % 13 * 0.25 - 1;
    solve(LINES, N);
    solve(LINES - 2, 3);
    for (int i = 0; i < LINES * N * B; i++)
        printf("%.17g\n", x[i / (N * B)][i / B % N].at[i % B]);
    return 0;
}
