// In this build both pointers are the start of one array. In the other, one is a step ahead.
// also-build: -DOFFSET=1
#include <stdio.h>

#ifndef OFFSET
#define OFFSET 0
#endif

static int data[201];

static void add_one(int *to, const int *from, int n)
{
    for (int i = 0; i < n; i++) // expect: parallel
        to[i] = from[i] + 1;
}

int main(void)
{
    add_one(&data[OFFSET], data, 200);
    printf("%d\n", data[199]);
    return 0;
}
