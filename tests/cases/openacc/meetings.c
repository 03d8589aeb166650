/* Iterations that meet in atomics and reductions, which no claim of independence may hide. */
#include <stdio.h>
#define N 4000
static int keys[N], counts[16], seen[N], sums[4];
static long double wide;

#pragma acc routine seq
static void tally(int key)
{
#pragma acc atomic
    counts[key]++;
}

#pragma acc routine seq
static void bump(int *count)
{
#pragma acc atomic
    ++*count;
}

int main(void)
{
    int next = 0, slot, all = 1, spread = 0;
    long total = 0;
    for (int i = 0; i < N; i++)
        keys[i] = i * i % 13;
#pragma acc parallel loop
    for (int i = 0; i < N; i++) /* expect: parallel */
        tally(keys[i]);
#pragma acc parallel loop copy(next, wide, spread) reduction(&&:all)
    for (int i = 0; i < N; i++) { /* expect: parallel */
#pragma acc atomic capture
        { slot = next; next += 1; }
        seen[slot] = keys[i];
        all = all && keys[i] < 13;
#pragma acc atomic update
        wide += keys[i];
#pragma acc atomic update
        spread = spread + keys[i] + 1;
    }
#pragma acc parallel loop copy(spread)
    for (int i = 0; i < N; i++) /* expect: parallel */
        bump(&spread);
#pragma acc parallel reduction(+:sums, total)
#pragma acc loop
    for (int i = 0; i < N; i++) { /* expect: parallel */
        sums[keys[i] % 4] += i;
        total += seen[i];
    }
    printf("%d %d %d %d %Lg %ld %d\n", counts[3], next, all, spread, wide, total, sums[1]);
    return 0;
}
