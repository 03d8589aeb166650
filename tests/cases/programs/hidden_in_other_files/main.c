// What keeps each of these loops in order, or its scratch alive, is in the other file.
#include "other.h"

#include <stdio.h>

int field[N + 1], scratch[4];
static int out[N], count;

// The other file has a function and a variable of these names too.
static int next(int i)
{
    return i + count;
}

int main(void)
{
    long sum = 0;
    for (int i = 0; i < N; i++) // expect: serial
        out[i] = next(i) + ticket(i);
    for (int i = 0; i < N; i++) // expect: serial
        field[i + 1] = peek(i) + 1;
    for (int i = 0; i < N; i++) // expect: serial
        shifted[i] = field[i] * 3 % 1001;
    for (int i = 0; i < N; i++) // expect: serial
        out[i] += hook(i);
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < 4; j++)
            scratch[j] = i * j;
        out[i] += scratch[i % 4];
    }
    for (int i = 0; i < N; i++)
        sum += (long)(out[i] + field[i]) * (i % 7 + 1);
    printf("%ld %d\n", sum, leftover());
    return 0;
}
