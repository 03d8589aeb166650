// With --fp=exact, sums keep their order and math calls their bits.
// fp: exact
#include <math.h>
#include <stdio.h>

int main(void)
{
    unsigned seed = 7;
    double total = 0.1, weights[4] = {0.3, 0, 0, 0};
    float rough = 0;
    for (int i = 0; i < 3001; i++) { // expect: kernel
        seed = seed * 69069 + 1;
        const double u = (seed + 0.5) / 4294967296.0;
        if (u < 0.7) {
            total += log(u);
            weights[seed >> 30] += sqrt(u);
            if (u < 0.2)
                total -= u * u + 0.3;
        }
        rough += u;
    }
    printf("%a %a %a %a %u\n", total, weights[0], weights[2], rough, seed);
    return 0;
}
