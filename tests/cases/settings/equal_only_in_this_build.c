// A macro and a number that are equal as c2omp sees them, but not in another build.
// also-build: -DSHIFT=3
#include <stdio.h>

#ifndef SHIFT
#define SHIFT 8
#endif

static int data[600], sums[20];

int main(void)
{
    int most = 0, at = -1;
    for (int i = 0; i < 600; i++)
        data[i] = i * 37 % 101;
    for (int i = 0; i < 500; i++) // expect: serial
        if (data[i + SHIFT] > most) {
            most = data[i + 8];
            at = i;
        }
    for (int i = 0; i < 500; i++) // expect: serial
        sums[SHIFT + i % 5] = sums[8 + i % 5] + data[i];
    printf("%d %d %d %d\n", most, at, sums[4], sums[9]);
    return 0;
}
