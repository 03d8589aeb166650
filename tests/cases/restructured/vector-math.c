/* Indirect operands and fields are gathered, so that math calls and a sum can run in lanes.
 * // options: --force-restructure=1 --restructure=gather
 * // options: --force-restructure=2 --restructure=gather
 * // options: --force-restructure=3 --restructure=lanes */
#include <math.h>
#include <stdio.h>

enum { N = 37 };
static struct {
    double place, speed;
    int kind;
} bodies[N];
static double field[N], energy[N], wave[N][N];
static int partner[N], levels[N];

static double stretch(int n)
{
    double total = 1;
    for (int b = 0; b < n; b++) { /* expect: restructured "cut into strips" */
        const double gap = bodies[b].place - field[partner[b]];
        energy[b] = exp(-gap * gap) + sqrt(1 + gap * gap);
        bodies[b].speed += energy[b];
        total += energy[b];
    }
    return total;
}

/* A last bit would decide each level, and the sum is looked at as it grows. */
static void classify(int n)
{
    double running = 0;
    for (int b = 0; b < n; b++)
        levels[b] = (int)log2(field[partner[b]] * 4);
    for (int b = 0; b < n; b++) {
        running += exp(field[partner[b]] / N);
        energy[b] = running;
    }
    for (int j = 0; j < n; j++)
        for (int i = 1; i < n; i++)
            wave[i][j] = cos(wave[i - 1][j] + field[j]);
}

int main(void)
{
    for (int b = 0; b < N; b++) {
        bodies[b].place = b * 0.25;
        field[b] = (1 + b % 8) * 0.5;
        partner[b] = b * 5 % 11;
    }
    for (int n = 0; n <= N; n += 9) {
        const double total = stretch(n);
        classify(n);
        double sum = 0;
        for (int b = 0; b < N; b++)
            sum = sum * 0.5 + bodies[b].speed + energy[b] + levels[b] + wave[b][b / 2];
        printf("%.10g %.10g\n", total, sum);
    }
    return 0;
}
