// also-build: -DRUNNING
#include <stdio.h>

double weight(int i);

int main(void)
{
    static double values[200000];
    for (int i = 0; i < 200000; i++) // expect: parallel
        values[i] = weight(i);
    printf("%f %f\n", values[100001], values[199999]);
    return 0;
}
