// Each loop writes its own later inputs, which hold rubbish until then. A first pass that came
// before the check for overlaps would follow that rubbish, or divide by it.
// fp: exact
#include <limits.h>
#include <stdio.h>

enum { N = 4000, RUBBISH = 2000000000 };

static int cells[N + 2], others[N + 2];
static double weight[N + 2];

static int share(int part)
{
    return 7 / part;
}

static void follows(int n, const int *in, int *out)
{
    for (int i = 0; i < n; i++) // expect: kernel
        if (weight[in[i]] > 0)
            *out++ = in[i] + 1;
}

static void divides(int n, const int *key, int *count)
{
    for (int i = 0; i < n; i++)
        count[i + 7 / key[i] - 7]++;
}

static void divides_in_helper(int n, const int *key, int *count)
{
    for (int i = 0; i < n; i++)
        count[i + share(key[i]) - 7]++;
}

static void scatters(int n, const int *in, int *out)
{
    int next[2] = {0, 0};
    for (int i = 0; i < n; i++)
        out[next[weight[in[i]] < 0]++] = in[i] + 1;
}

static void cannot_fault(int n, int size, const int *key, int *count)
{
    for (int i = 0; i < n; i++) // expect: kernel
        count[key[i] / size]++;
}

// The least int over -1 overflows, which traps on x86.
static void negates(int n, int divisor, const int *key, int *count)
{
    for (int i = 0; i < n; i++) // expect: kernel
        count[i + (key[i] / divisor == 7)]++;
}

static void restart(int rubbish)
{
    printf("%d %d\n", cells[N / 2], cells[N]);
    for (int i = 0; i <= N; i++) {
        cells[i] = i ? rubbish : 1;
        weight[i + 1] = 1;
    }
}

int main(void)
{
    restart(RUBBISH);
    follows(N, cells, cells + 1);
    follows(N, cells, others);
    restart(RUBBISH);
    scatters(N, cells, cells + 1);
    restart(0);
    divides(N, cells, cells + 1);
    restart(0);
    divides_in_helper(N, cells, cells + 1);
    restart(0);
    cannot_fault(N, 5, cells, cells + 1);
    restart(INT_MIN);
    volatile int minus_one = -1;
    negates(N, minus_one, cells, cells + 1);
    restart(0);
    printf("%d\n", others[N - 1]);
    return 0;
}
