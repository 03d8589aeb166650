// Nests that have the shape of a user's rule, but not its meaning.
// rules: kernels/own
#include <stdio.h>
#include <stdlib.h>
#define N 12

static double u[2 * N], v[2 * N], w[2 * N], grid[N][N];
static long double wide[N];
static int whole[N], order[N], calls;

static void show(const char *name, double more)
{
    for (int i = 0; i < 2 * N; i++)
        more = more * 0.99 + u[i] + 2 * v[i] + 3 * w[i] + grid[i / 2][i % N] + whole[i / 2];
    printf("%s %.12g\n", name, more);
}

static double counted(double x)
{
    return x + calls++;
}

static void shapes(int n)
{
    double s = 0;
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        s += u[i] * v[order[i]];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        w[i] += i * u[i];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        w[i + 1] += 2 * w[i];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        w[i] += w[0] * u[i];
    for (int i = 0; i < n; i++) { /* expect: no-kernel */
        s += u[i] * v[i];
        if (s > 3)
            break;
    }
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        for (int j = 0; j <= i; j++)
            w[i] += grid[i][j] * u[j];
    for (int i = 1; i < n - 1; i++) /* expect: no-kernel */
        for (int j = 1; j < n - 1; j++)
            grid[i][j] = 0.25 * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]);
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        v[i] = counted(u[i]);
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        w[i] = u[i] > 1 ? u[i] : 2;
    show("shapes", s);
}

static void types(int n, int step)
{
    int truncated = 0;
    long double long_sum = 0;
    unsigned char byte = 1;
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        truncated += u[i] * v[i];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        long_sum += wide[i] * wide[i];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        whole[i] += step * order[i];
    for (unsigned i = 0; i < (unsigned)n; i++) /* expect: no-kernel */
        w[i] = i * (unsigned)-step;
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        byte ^= (unsigned char)order[i];
    show("types", truncated + (double)long_sum + byte);
}

static void conditions(int n, double scale)
{
    static const unsigned words[] = {3, 17, 260, 4000, 77, 9};
    unsigned bits = 0;
    double kept[N], sum = 0;
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        for (int j = 0; j < N; j++)
            w[i] += scale * grid[i][j] * u[j];
    for (int i = 0; i < 6; i++) /* expect: no-kernel */
        bits ^= words[i];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        w[i] = u[i] - u[i];
    for (int i = 0; i < N; i++)
        kept[i] = 1.0 / (1 + i + n);
    for (int i = 0; i < N; i++) /* expect: no-kernel */
        sum += kept[i];
    for (int i = 0; i < n; i++) /* expect: no-kernel */
        sum += v[i];
    show("conditions", sum + bits + kept[1]);
}

int main(void)
{
    for (int i = 0; i < N * N; i++) {
        u[i % (2 * N)] = grid[i / N][i % N] = i * i % 11 - 4.25;
        v[i % (2 * N)] = i % 7 - 2.5;
        wide[i % N] = 1.0L / (1 + i);
        order[i % N] = i * 5 % N;
    }
    for (int n = 0; n <= N; n += 4) {
        shapes(n);
        types(n, 3);
        conditions(n, 0.5);
    }
    return 0;
}
