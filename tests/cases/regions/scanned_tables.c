// Guards that read a whole table: each loop is called once where its check holds, and once not.
#include <stdio.h>
#include <stdlib.h>

#define N 60

static void scatter(double *to, const short *where, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        to[where[i]] = to[where[i]] / 2 + i;
}

static void segments(double *values, const long *start, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (long k = start[i]; k < start[i + 1]; k++)
            values[k] = values[k] / 2 + i;
}

static void smooth(double **to, double **from, int n)
{
    for (int i = 1; i < n; i++) // expect: parallel
        for (int j = 0; j < n; j++)
            to[i][j] = (from[i - 1][j] + from[i][j]) / 2 + 1;
}

int main(void)
{
    static double flat[3 * N], cells[2 * N][N];
    double *even[N], *odd[N], sum = 0;
    short where[N];
    long start[N + 1] = {0};
    for (int i = 0; i < N; i++) {
        where[i] = (short)(i * 7 % N);
        start[i + 1] = start[i] + i % 3;
        even[i] = cells[2 * (i * 7 % N)];
        odd[i] = cells[2 * i + 1];
    }
    for (int round = 0; round < 2; round++) {
        scatter(flat, where, N);
        segments(flat, start, N);
        smooth(even, odd, N);
        smooth(odd, even, N);
        smooth(odd, odd, N);
        where[N - 1] = where[0];
        start[N - 2] = 0;
        even[N - 1] = even[1] + 1;
    }
    for (int i = 0; i < N; i++)
        sum += (flat[i] + even[i][0] + odd[i][N - 1]) * i;
    printf("%.12g\n", sum);
    return 0;
}
