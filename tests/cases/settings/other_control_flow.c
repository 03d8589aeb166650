// In another build a loop ends later, an assignment becomes conditional, and a sum starts from 1.
// also-build: -DTRACE -DBIAS=1
#include <stdio.h>
#ifndef BIAS
#define BIAS 0
#endif

static double p[400], q[400], r[400];

static void longer(double *to, const double *from, int n)
{
    int i;
    for (i = 0; i < n; i++) // expect: parallel
#ifdef TRACE
    {
#endif
        to[i] += from[i] + 1;
#ifdef TRACE
        to[0] += 1;
    }
#endif
    for (i = 0; i < n; i++) // expect: parallel
        if (from[i] > 3)
            to[i] += from[i];
#ifdef TRACE
        else
            to[i] += 7;
#endif
}

static int reset_later(int rank)
{
    int t = 0;
    for (int i = 0; i < 400; i++) { // expect: parallel
        t = i + rank;
        q[i] = t % 5;
    }
#ifdef TRACE
    if (rank == 0)
#endif
        t = 5;
    return t;
}

int main(void)
{
    printf("%d\n", reset_later(2));
    longer(p, q, 400);
    for (int i = 0; i < 20; i++)
        for (int j = 0; j < 20; j++) {
            double sum = (double)BIAS;
            for (int k = 0; k < 20; k++)
                sum += p[i * 20 + k] * q[k * 20 + j];
            r[i * 20 + j] += sum;
        }
    printf("%g %g %g\n", p[0], p[399], r[399]);
    return 0;
}
