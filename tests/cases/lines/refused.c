// Line solvers that cannot run in step. Each keeps what else it can have.
// options: --restructure=none
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINES = 21, N = 16 };
static double x[LINES + 1][N], table[N];

static void solve(double *c, double *r)
{
    c[0] = 0.25;
    for (int i = 1; i < N; i++) {
        c[i] = 1 / (4 - c[i - 1]);
        r[i] = (r[i] + r[i - 1]) * c[i];
    }
    for (int i = N - 2; i >= 0; i--)
        r[i] += c[i] * r[i + 1];
}

typedef struct {
    double a, b;
} Pair;

static Pair turned(Pair pair)
{
    return (Pair){pair.b, pair.a};
}

int main(void)
{
    double c[N], total = 0;
    for (int i = 0; i < (LINES + 1) * N; i++)
        x[i / N][i % N] = table[i % N] = i % 7;

    for (int line = 0; line < LINES; line++) // expect: kernel
        solve(c, x[line]);
    /* Each line needs the one before it. */
    for (int line = 1; line < LINES; line++) { // expect: no-kernel
        x[line][0] = x[line - 1][N - 1];
        solve(c, x[line]);
    }
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        solve(c, x[line]);
        total += x[line][3];
    }
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        if (x[line][0] > 2)
            continue;
        solve(c, x[line]);
    }
    /* The pointer leads to scratch in some lines, and to shared memory in others. */
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        double own[N];
        solve(own, x[line]);
        const double *source = line % 2 ? own : table;
        x[line][1] += source[2];
    }
    /* Bytes of scratch. */
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        double own[N];
        solve(own, x[line]);
        x[line][2] += ((unsigned char *)own)[15] % 2;
    }
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        double own[N];
        solve(own, x[line]);
        memset(own, 0, 4);
        x[line][2] += own[0];
    }
    /* A pointer to scratch, in memory. */
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        double own[N], *both[2];
        both[0] = both[1] = own;
        solve(own, x[line]);
        x[line][4] += both[1][3];
    }
    /* The size differs between lines. */
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        double *own = malloc((N + line) * sizeof *own);
        solve(own, x[line]);
        free(own);
    }
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        solve(c, x[line]);
        x[line][5] += turned((Pair){c[1], c[2]}).a;
    }
    /* A struct of unlike numbers, copied whole. */
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        struct {
            int count;
            double value;
        } first, second;
        solve(c, x[line]);
        first.count = line, first.value = c[2];
        second = first;
        x[line][7] += second.count * second.value;
    }
    for (int line = 0; line < LINES; line++) { // expect: no-kernel
        solve(c, x[line]);
        x[line][6] = (double)(x[line][6] / 3.0L);
    }
    printf("%.10g\n", total);
    for (int i = 0; i < LINES * N; i++)
        printf("%.10g\n", x[i / N][i % N]);
    return 0;
}
