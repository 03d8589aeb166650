// Box and Muller's method prices a call; two generators run side by side.
// also-build: -D__builtin_cpu_supports(feature)=0
#include <math.h>
#include <stdio.h>

static unsigned long long first = 12345;
static unsigned second = 99;
static double kept[4000];

static double normal(void)
{
    first = first * 16807 % 2147483647;
    second = 1664525 * second + 1013904223;
    return sqrt(-2 * log(first / 2147483647.0)) * cos(6.283185307179586 * second / 4294967296.0);
}

static double positive(double x)
{
    if (x < 0)
        return 0;
    return x;
}

int main(int argc, char **argv)
{
    const double strike = 100 + argc, volatility = 0.2;
    double sum = 1, squares = 0;
    (void)argv;
    for (int path = 0; path < 4000; path++) { // expect: kernel
        const double payoff = positive(100 * exp(0.03 + volatility * normal()) - strike);
        sum += payoff;
        squares += pow(payoff, 2);
        if (payoff > 1)
            kept[path] = payoff;
    }
    for (int path = 0; path < 4000; path += 397)
        printf("%.12g\n", kept[path]);
    printf("%.12g %.12g %llu %u\n", sum, squares, first, second);
    return 0;
}
