/* Heat spreading through a square plate from one hot edge, by Jacobi sweeps. */
#include <stdio.h>
#include <stdlib.h>

/* Returns the largest change. */
static double sweep(int n, const double *from, double *to)
{
    double largest = 0;
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            double mean = (from[(i - 1) * n + j] + from[(i + 1) * n + j] + from[i * n + j - 1] +
                           from[i * n + j + 1]) /
                          4;
            double change = mean - from[i * n + j];
            if (change > largest)
                largest = change;
            to[i * n + j] = mean;
        }
    }
    return largest;
}

int main(void)
{
    const int n = 700;
    double *plates = malloc(sizeof *plates * 2 * n * n);
    if (!plates)
        return 1;
    double *plate = plates, *next = &plates[(size_t)n * n];
    for (int i = 0; i < n * n; i++)
        plate[i] = next[i] = i < n ? 100 : 20;

    for (int step = 1; step <= 1000; step++) {
        double largest = sweep(n, plate, next);
        double *swap = plate;
        plate = next;
        next = swap;
        if (step % 200 == 0)
            printf("step %4d: %.9f near the edge, changing by up to %.9f\n", step,
                   plate[10 * n + n / 2], largest);
    }
    free(plates);
    return 0;
}
