// clang warns of a `simd` sum that it cannot vectorize, and of a guard that reads an unset variable.
#include <stdio.h>

static float narrow[900];
static double wide[900];

void weigh(double *out, double *weights, int n, int is_weighted);
void weigh(double *out, double *weights, int n, int is_weighted)
{
    double *w;
    if (is_weighted)
        w = weights;
    for (int i = 0; i < n; i++)
        if (is_weighted)
            out[i] *= w[i];
}

int main(void)
{
    float half = 0;
    double twice = 0;
    for (int i = 0; i < 900; i++) // expect: parallel
        wide[i] = narrow[i] = (float)(i % 8);
    weigh(wide, NULL, 900, 0);
    for (int i = 0; i < 900; i++) // expect: parallel
        half += narrow[i] * 0.5;
    for (int i = 0; i < 900; i++) { // expect: parallel
        twice += wide[i] * wide[i];
        twice -= wide[i];
    }
    printf("%g %g\n", half, twice);
    return 0;
}
