/* What a construct does to its private copies must not reach the originals. Exits with 0. */
#include <assert.h>
#include <stdlib.h>

static int level = 3;

static void scalars(void)
{
    int seen[2], x = 1, kept = 1, mapped = 1, copied = 1, *p = seen;
#pragma acc parallel copyout(seen)
    x = 7;
#pragma acc parallel copy(kept) copyout(p[0:2])
    {
        *p++ = x;
        x = 8;
        level *= 2;
        *p = kept = level;
    }
#pragma acc data copy(mapped)
#pragma acc serial
    mapped = 2;
#pragma acc kernels
    copied = 2;
    assert(x == 1 && level == 3 && p == seen && seen[0] == 1 && seen[1] == 6);
    assert(kept == 6 && mapped == 2 && copied == 2);
}

static void aggregates(int n)
{
    int table[3] = {1, 2, 3}, out[3], t = 5, *heap = calloc((size_t)n, sizeof *heap);
    struct { int a; } record = {4};
    heap[2] = 9;
#pragma acc parallel firstprivate(table, record, heap[2:n - 2])
    {
        out[0] = table[1] += 10;
        out[1] = ++record.a;
        out[2] = ++heap[2];
    }
    assert(out[0] == 12 && out[1] == 5 && out[2] == 10);
#pragma acc kernels loop private(t, table)
    for (int i = 0; i < 3; i++)
        out[i] = table[1] = t = i;
    assert(table[1] == 2 && record.a == 4 && heap[2] == 9 && t == 5 && out[2] == 2);
    free(heap);
}

static void indices(void)
{
    int i = 7, out[3];
#pragma acc kernels loop
    for (i = 0; i < 3; i++)
        out[i] = i;
    assert(i == 7);
#pragma acc kernels
#pragma acc loop seq
    for (i = 0; i < 3; i++)
        if (out[i] == 1)
            break;
    assert(i == 1);
}

static void reductions(int n)
{
    int outer = 1, inner = 1, sums[50];
#pragma acc parallel
#pragma acc loop gang reduction(+:outer)
    for (int i = 0; i < n; i++) {
        inner = 0;
#pragma acc loop vector reduction(+:inner)
        for (int j = 0; j < i; j++)
            inner += j;
        sums[i] = inner;
        outer += i;
    }
    assert(outer == 1 + n * (n - 1) / 2 && inner == 1 && sums[4] == 6);
}

int main(void)
{
    scalars();
    aggregates(5);
    indices();
    reductions(50);
    assert(__LINE__ == 84);
    return 0;
}
