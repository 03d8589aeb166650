/* Neighbours that are fused unforced, and those that would lose their threads by it. */
#include <stdio.h>

enum { N = 300000 };
static double x[N], y[N], z[N];

double update_and_sum(int n)
{
    double total = 0;
    for (int i = 0; i < n; i++) /* expect: restructured "3 neighbouring loops fused" */
        x[i] += 2 * y[i];
    for (int i = 0; i < n; i++)
        y[i] += 3 * x[i];
    for (int i = 0; i < n; i++)
        total += x[i] * y[i];
    return total;
}

void reads_behind(int n)
{
    for (int i = 1; i < n; i++) /* expect: not "fused" */
        x[i] += 2 * y[i];
    for (int i = 1; i < n; i++)
        z[i] = x[i - 1] + y[i];
}

int main(void)
{
    for (int i = 0; i < N; i++)
        x[i] = i % 7, y[i] = i % 5;
    for (int n = 3; n <= N; n *= 10) {
        printf("%.0f\n", update_and_sum(n));
        reads_behind(n);
        printf("%.0f\n", z[n - 1]);
    }
    return 0;
}
