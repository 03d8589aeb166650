// Compilers crash on clauses for a global that a header declares too, and clang's runtime can lose
// a last value under a dynamic schedule. Nor can every variable be copied by a clause.
#include <stdio.h>

enum { N = 60 };
extern int last, unsized[], sized[4], counts[];
int last, unsized[4], sized[4], counts[8];
static int out[N];

static int uneven(int n)
{
    int steps = -1;
    for (int i = 0; i < n; i++) { // expect: parallel
        steps = 0;
        for (int value = n - i; value != 1; steps++)
            value = value % 2 ? 3 * value + 1 : value / 2;
        out[i] += steps;
        steps += n;
    }
    return steps;
}

static struct {
    int count, values[];
} open_ended = {3, {1, 2, 3}};

static int through_table(int i)
{
    static int table[2];
    static int *const first = table;
    (void)first;
    table[1] = i;
    return table[1];
}

static void odd_scratch(void)
{
    struct {
        const int fixed;
        int changing;
    } mixed = {3, 4};
    for (int i = 0; i < N; i++) { // expect: parallel
        mixed.changing = i;
        out[i] += mixed.fixed * mixed.changing;
    }
    for (int i = 0; i < N; i++) { // expect: serial
        open_ended.values[2] = i;
        out[i] += open_ended.values[2];
    }
    for (int i = 0; i < N; i++)
        out[i] += through_table(i);
    printf("%d\n", mixed.changing);
}

int main(void)
{
    long sum = 0;
    odd_scratch();
    for (int i = 0; i < N; i++) {
        last = i * i;
        out[i] = last % 7;
    }
    for (int i = 0; i < N; i++) { // expect: parallel
        for (int j = 0; j < 4; j++)
            unsized[j] = sized[j] = i * j;
        out[i] += unsized[i % 4] + sized[3];
    }
    for (int i = 0; i < N; i++) // expect: parallel
        counts[out[i] & 7]++;
    for (int n = 9; n < N; n++)
        sum = sum * 3 % 1000003 + uneven(n);
    printf("%d %d %d %d %ld\n", last, unsized[2], sized[1], counts[3], sum);
    return 0;
}
