/* A recursive function may write what its caller's iteration has made, and nothing older. */
#include <stdio.h>

enum { N = 300 };
static long out[N];

static void add_digits(long number, long sums[2], int *count)
{
    if (!number)
        return;
    sums[number % 2] += number % 10;
    ++*count;
    add_digits(number / 10, sums, count);
}

static void add_bits(long number, long *sum)
{
    if (number)
        *sum += number % 2, add_bits(number / 2, sum);
}

static long count_bits(long number)
{
    long sum = 0;
    add_bits(number, &sum);
    return sum;
}

static void mix(long number, long *state)
{
    if (number)
        *state = (*state * 3 + number) % 1009, mix(number / 4, state);
}

static void stir(long number, long *state)
{
    if (number)
        *state = (*state * 5 + number) % 1013, stir(number / 4, state);
}

/* `older` is the `own` of an iteration further up the stack. */
static void nest(long *older)
{
    for (int i = 0; i < N; i++) { /* expect: serial */
        long own = i;
        if (older)
            stir(i, older);
        else if (i == 7)
            nest(&own), out[0] += own;
    }
}

int main(void)
{
    long state = 1, total = 0;
    for (int i = 0; i < N; i++) { /* expect: parallel */
        long sums[2] = {0, 0};
        int count = 0;
        add_digits(7919L * i, sums, &count);
        out[i] = sums[0] * count - sums[1];
    }
    for (int i = 0; i < N; i++) /* expect: parallel */
        out[i] += count_bits(i);
    for (int i = 0; i < N; i++) { /* expect: serial */
        long own = 1;
        mix(i, i % 2 ? &own : &state);
        out[i] += own;
    }
    nest(NULL);
    for (int i = 0; i < N; i++)
        total += out[i] * (i + 1);
    printf("%ld %ld\n", total, state);
    return 0;
}
