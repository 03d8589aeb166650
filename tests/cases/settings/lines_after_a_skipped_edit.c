// __LINE__ keeps its values, also in a build that skips the arm with the edit.
// also-build: -DLEAN
#include <assert.h>
#include <stdio.h>

static int a[900], b[900];

static void add(int *to, const int *from, int n)
{
#ifndef LEAN
    for (int i = 0; i < n; i++) // expect: parallel
        to[i] += from[i] + __LINE__;
#else
    to[n - 1] = from[0] + __LINE__;
#endif
    printf("%d\n", __LINE__);
}

int main(void)
{
    add(a, b, 900);
    add(a + 1, a, 899);
    assert(a[899] != 0);
    printf("%d %d\n", a[899], __LINE__);
    return 0;
}
