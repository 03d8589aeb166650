// The position of a minimum or maximum is the one that the serial loop finds, whatever the ties.
#include <math.h>
#include <stdio.h>

#define N 2000

static double a[N];
static int tag[N];

static void first_greatest(double best, int n)
{
    int at = -1, label = -1;
    for (int i = 0; i < n; i++) // expect: parallel
        if (a[i] > best) {
            best = a[i];
            at = i;
            label = tag[i];
        }
    printf("%g %d %d\n", best, at, label);
}

static void last_least(double best, int n)
{
    int label = 0, odd = 0;
    for (int i = n - 1; i >= 0; i--) { // expect: parallel
        if (a[i] <= best) {
            best = a[i];
            label = tag[i];
        }
        odd += tag[i] & 1;
    }
    printf("%g %d %d\n", best, label, odd);
}

int main(void)
{
    const double starts[] = {-INFINITY, -5, 0, 3, 99, INFINITY, NAN};
    for (int i = 0; i < N; i++) {
        a[i] = i % 13 == 0 ? NAN : i < 700 ? 3 : i * 31 % 97;
        tag[i] = i % 5;
    }
    for (int n = 0; n <= N; n = 12 * n + 1)
        for (int s = 0; s < 7; s++) {
            first_greatest(starts[s], n);
            last_least(starts[s], n);
        }
    return 0;
}
