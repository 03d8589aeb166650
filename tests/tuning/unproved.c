/* Two loops that c2omp can neither prove nor refute. The second is in truth a chain. */
#include <stdio.h>

enum { N = 65536 };
static unsigned source[N], spread[N], chain[N];

static int scramble(int i)
{
    return i ^ (i >> 1);
}

static void scatter(void)
{
    for (int i = 0; i < N; i++)
        spread[scramble(i)] = source[i] * source[i] + 1;
}

static void link_up(void)
{
    for (int i = 0; i < N - 1; i++)
        chain[(i + 1) % N] = chain[i % N] * 3 + spread[i];
}

int main(void)
{
    unsigned digest = 0;
    for (int i = 0; i < N; i++)
        source[i] = digest = digest * 5 + 1;
    scatter();
    link_up();
    for (int i = 0; i < N; i++)
        digest = digest * 31 + chain[i];
    printf("digest %u\n", digest);
    return 0;
}
