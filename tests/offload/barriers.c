// Host code of many kinds between regions. Each piece would go wrong without its barrier.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 40 };
#define SWAP(a, b) do { double kept = a; a = b; b = kept; } while (0)

static double x[N];
static int counts[N];
static jmp_buf escape;

static void advance(double *v)
{
    for (int i = 0; i < N; i++) // expect: offload
        v[i] = v[i] * 0.5 + i * 7 % 5;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double first_above(double *v, double limit)
{
    advance(v);
    for (int i = 0; i < N; i++)
        if (v[i] > limit)
            return v[i];
    advance(v);
    return -1;
}

static double with_locals(int depth)
{
    double own[N] = {1, 2, 3};
    advance(own);
    return depth ? own[depth] + with_locals(depth - 1) : own[0];
}

static void with_inner_array(void)
{
    for (int round = 0; round < 2; round++) {
        double own[N] = {0};
        for (int i = 0; i < N; i++) // expect: offload
            own[i] += x[i];
        x[round] += own[3];
    }
}

static void with_computed_bounds(void)
{
    double marks[N] = {0}, ends[N] = {0}, total = 0;
    advance(ends);
    for (int i = 0; i < (int)ends[2] + 4; i++) // expect: offload
        marks[i] = i + 1;
    advance(marks);
    advance(ends);
    for (int i = 0; i < 4; i++)
        total = total / 2 + marks[i + (int)ends[2]];
    printf("%g\n", total);
}

static void leave(void)
{
    advance(x);
    longjmp(escape, 1);
}

static void at_end(void)
{
    printf("%g\n", x[7]);
}

int main(void)
{
    double *heap = calloc(N, sizeof *heap), total = 0, *sum = &total;
    int round = 0;
    atexit(at_end);
    while (x[1] < 3.9)
        advance(x);
    for (advance(x); round < 9; x[round++] += 1) {
        advance(x);
        switch (round) {
        case 0:
            SWAP(x[0], x[5]);
            /* fall through */
        case 1:
            memcpy(heap, x, sizeof x);
            break;
        case 2:
            qsort(x, N, sizeof *x, compare);
            continue;
        case 3:
            advance(heap);
            heap = realloc(heap, 4 * N * sizeof *heap);
            break;
        case 4:
            for (int i = 1; i < N; i++)
                x[i] += x[i - 1] / 8;
            break;
        case 5:
            goto counted;
        }
        if (round == 6)
            x[2] = first_above(heap, 3) + x[3];
        else if (x[4] > 4)
            memset(x, 0, 3 * sizeof *x);
        for (int i = 0; i < N; i++) // expect: offload
            counts[i] = (int)x[i] + 2;
    counted:
        for (int i = 0; i < counts[3]; i++) // expect: offload
            total += x[i];
        for (int i = 0; i < N; i++) // expect: offload
            heap[i] += *sum;
        printf("%g %g %g\n", total, heap[round], with_locals(2));
    }
    with_inner_array();
    with_computed_bounds();
    for (int i = 0; i < N; i++) // expect: offload
        counts[i] = i << 25;
    printf("%d\n", ((const volatile float *)counts)[N - 9] > 0);
    if (!setjmp(escape))
        leave();
    printf("%g\n", x[1]);
    advance(x);
    exit(0);
}
