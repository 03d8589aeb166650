// Another build changes a macro, a type, a declaration and what is read after the loop.
// also-build: -DTRACE -DWHOLE -DSHARED -DVERBOSE -DSTEP=0 -DWIDTH=70
#include <stdio.h>

#ifdef TRACE
#define NOTE(x) (history = history * 3 + (x))
#else
#define NOTE(x)
#endif
#ifdef WHOLE
typedef int total_type;
#else
typedef double total_type;
#endif
#ifndef STEP
#define STEP 1
#endif
#ifndef WIDTH
#define WIDTH 50
#endif

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static int a[4000];
#ifdef SHARED
static int *const b = a + 1;
#else
static int b[4000];
#endif

int main(void)
{
    unsigned history = 0;
    total_type total = 0;
    int t = 0;
    for (int i = 0; i < 3000; i++) { // expect: parallel
        a[i] = i % 17;
        NOTE(a[i]);
    }
    for (int i = 0; i < 3000; i++) // expect: parallel
        total += (a[i] - 8) * 0.75;
    for (int i = 0; i < 3000; i++) // expect: parallel
        b[i] = a[i] + 2;
    for (int i = 0; i < 3000; i++) { // expect: parallel
        t = a[i] + i;
        a[i] = t;
    }
#ifdef VERBOSE
    printf("last %d\n", t);
#endif
    for (int i = 0; i < 3000; i++) // expect: parallel
        a[i * STEP] = a[i * STEP] * 3 % 1001 + i;
    for (int i = 0; i < 50; i++) // expect: parallel
        for (int j = 0; j < WIDTH; j++)
            a[i * 50 + j] = a[i * 50 + j] * 2 % 1001 + i;
    printf("%u %g\n", history, (double)total);
    show("a", a, sizeof a);
    show("b", b, 3000 * sizeof *b);
    return 0;
}
