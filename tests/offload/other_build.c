// A function that depends on the build keeps its data, but not where it may read more than was seen.
// other-build: -DTRACE
// bytes-to: 2 * 64 * 8
// bytes-from: 2 * 64 * 8
#include <assert.h>
#include <stdio.h>

#ifdef TRACE
#define NOTE(value) printf("%g\n", value)
#else
#define NOTE(value)
#endif

enum { N = 64 };

static double u[N] = {9}, v[N] = {9};

static double diffuse(int steps)
{
    for (int t = 0; t < steps; t++) {
        assert(t >= 0);
        for (int i = 1; i < N - 1; i++) // expect: offload
            v[i] = (u[i - 1] + u[i + 1]) / 2;
#ifdef TRACE
        v[2] += u[1];
#endif
        NOTE(v[1]);
        for (int i = 1; i < N - 1; i++) // expect: offload
            u[i] = (v[i - 1] + v[i + 1]) / 2;
    }
    return u[3];
}

int main(void)
{
    printf("%g\n", diffuse(10));
    return 0;
}
