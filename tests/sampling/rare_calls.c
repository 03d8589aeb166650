// A block makes each call for all of its trials, so calls that few of them need must be filtered.
// fp: exact
#include <math.h>
#include <stdio.h>

static unsigned seed = 1;

static double uniform(void)
{
    seed = seed * 1664525 + 1013904223;
    return seed / 4294967296.0;
}

int main(void)
{
    double sum = 0;
    for (int i = 0; i < 5000; i++) { // expect: no-kernel
        double loss = uniform();
        if (loss < 0.001)
            loss = tan(loss) + erf(loss);
        sum += loss;
    }
    for (int i = 0; i < 5000; i++) { // expect: kernel
        const double loss = uniform();
        if (loss < 0.001)
            sum += tan(loss) + erf(loss);
    }
    printf("%a %u\n", sum, seed);
    return 0;
}
