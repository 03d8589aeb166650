// What is written before it is read is not sent, what is not read again does not come back, and of
// a work array only the slices cross.
// launches: 30
// bytes-to: 1000 * 8 + 8 * 8
// bytes-from: 1000 * 8 + 8 * 8
// also: valgrind
#include <stdio.h>
#include <stdlib.h>

enum { N = 1000 };

static void smooth(int n, double *work, int in, int out)
{
    double *middle = malloc(n * sizeof *middle), last[N];
    for (int round = 0; round < 10; round++) {
        for (int i = 0; i < n; i++) // expect: offload
            middle[i] = work[in + i] * round;
        for (int i = 0; i < n; i++) // expect: offload
            last[i] = middle[n - 1 - i] + 1;
        for (int i = 0; i < n; i++) // expect: offload
            work[out + i] = last[i] * middle[i];
    }
    free(middle);
}

int main(void)
{
    static double work[20 * N];
    for (int i = 0; i < 20 * N; i++)
        work[i] = i ? (int)(work[i - 1] * 5 + 3) % 17 : 0;
    smooth(N, work, 2 * N, 17 * N);
    for (int i = 0; i < 20 * N; i += 499)
        printf("%g\n", work[i]);
    return 0;
}
