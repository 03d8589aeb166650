// Sums in blocks that do not depend on the threads: a variable, a field, and one behind a pointer.
// fp: reproducible
#include <stdio.h>

static struct {
    float product;
} totals = {1};

static double add_up(double *squares, int n)
{
    double sum = -0.0;
    for (int i = 0; i < n; i++) { // expect: parallel
        sum += 1.0 / (i + 1);
        *squares += 1.0 / (i + 1) / (i + 1);
        totals.product *= i % 2 ? 0.5f : 2.0f;
    }
    return sum;
}

int main(void)
{
    for (int n = 0; n < 5000; n = 9 * n + 1) {
        double squares = 3;
        const double sum = add_up(&squares, n);
        printf("%.12g %.12g %g\n", sum, squares, totals.product);
    }
    return 0;
}
