#include <stdio.h>

int kernel_runs;
static double median(double *v, int n)
{
    for (int i = 1; i < n; i++) {
        double key = v[i];
        int j = i - 1;
        while (j >= 0 && v[j] > key) {
            v[j + 1] = v[j];
            j--;
        }
        v[j + 1] = key;
    }
    return n > 0 ? v[n / 2] : 0;
}

int main(void)
{
    double v[] = {5, 3, 8, 1, 9, 2, 7};
    printf("%g %g\n", median(v, 7), median(v, -1));
    fprintf(stderr, "%d\n", kernel_runs);
    return 0;
}
