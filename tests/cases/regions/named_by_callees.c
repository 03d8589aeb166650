/* Functions that name a loop's scratch get the calling thread's copy, and other callers the original.
 * // flags: -std=c89 */
#include <stdio.h>
#include <stdlib.h>

#define N 30
#define FIRST line[0]

static double line[N], plane[300][300], weight, *buffer, out[N];
static long calls;
static struct {
    double low, high;
} span;

static void fill(int i)
{
    int j;
    for (j = 0; j < N; j++)
        line[j] = plane[1][j] = buffer[j] = i * j % 7;
    FIRST += sizeof line;
    weight = i + __LINE__;
    span.low = i;
    span.high = 2 * i;
    calls++;
}

static double mirrored(void) { static double turned[N];
    double sum = 0;
    int j;
    for (j = 0; j < N; j++)
        turned[N - 1 - j] = line[j] + plane[1][j];
    for (j = 0; j < N; j++)
        sum += turned[j] * buffer[j];
    return sum * weight + span.high - span.low; }

int main(void)
{
    int i;
    buffer = malloc(N * sizeof *buffer);
    if (!buffer)
        return 1;
    for (i = 0; i < N; i++) { /* expect: parallel */
        fill(i);
        out[i] = mirrored() + line[3];
    }
    printf("%g %g\n", weight, plane[1][2]);
    fill(3);
    printf("%g %g %ld %d\n", mirrored(), line[5], calls, __LINE__);
    for (i = 0; i < N; i++)
        printf("%g\n", out[i]);
    free(buffer);
    return 0;
}
