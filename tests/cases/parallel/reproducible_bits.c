// Sums get threads, and the same bits however many there are.
// fp: reproducible
// tolerance: 1e-5
#include <stdio.h>

enum { N = 5000, SIDE = 40 };
static double terms[N], grid[SIDE][SIDE];
static struct {
    double total;
    long count;
} stats;

int main(void)
{
    double sum = 0.1, product = 1, bins[4] = {0}, largest = 0;
    float narrow = 0;
    int where = -1;
    for (int i = 0; i < N; i++) // expect: parallel
        terms[i] = 1.0 / (1 + i % 977) + i % 3;
    for (int i = 0; i < N; i++) { // expect: parallel
        sum += terms[i];
        product *= 1 + terms[i] / N;
    }
    for (int i = 0; i < N; i++) // expect: parallel
        stats.total += terms[i] * terms[i];
    for (int i = 0; i < N; i++)
        narrow += (float)terms[i];
    for (int i = 0; i < N; i++)
        bins[i * i % 4] += terms[i];
    for (int i = 0; i < N; i++) // expect: parallel
        stats.count += terms[i] > 1.5;
    for (int i = 0; i < N; i++) // expect: parallel
        if (terms[i] > largest) {
            largest = terms[i];
            where = i;
        }
    for (int i = 1; i < SIDE; i++)
        for (int j = 1; j < SIDE; j++) {
            grid[i][j] = (grid[i - 1][j] + grid[i][j - 1]) / 3 + terms[i * j];
            sum += grid[i][j];
        }
    printf("%.17g %.17g %.17g %.9g\n", sum, product, stats.total, narrow);
    printf("%.17g %.17g %ld %.17g %d\n", bins[0], bins[1], stats.count, largest, where);
    return 0;
}
