/* Forms that gcc has accepted for decades: old designators, a last member with no semicolon,
 * and local labels. */
#include <stdio.h>
#define N 4000
struct range { int low, high };
static struct range limits = { high: 9, low: 2 };
static const int weights[] = { [2] 5, [4 ... 6] = 7 };
static int a[N];
static int clamp(int v)
{
    return ({ __label__ done; int r = limits.high; if (v > r) goto done; r = v; done: r; });
}
int main(void)
{
    int gain = clamp(sizeof weights / sizeof *weights) + limits.low;
    for (int i = 0; i < N; i++) /* expect: parallel */
        a[i] = gain * i + weights[i % 7];
    unsigned long check = 0;
    for (int k = 0; k < N; k++)
        check = check * 31 + (long)a[k];
    printf("checksum %lu\n", check);
    return 0;
}
