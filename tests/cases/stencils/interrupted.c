// Time loops with any header, which print, test or measure the grid now and then.
// fp: exact
// also-build: -DTRACE
#include <math.h>
#include <stdio.h>

enum { CELLS = 150000 };

static double one[CELLS], two[CELLS];
int i, step;

static void show(const char *name, const double *a)
{
    double sum = 0;
    for (int k = 0; k < CELLS; k++)
        sum += a[k] * (k % 89 + 1);
    printf("%s %.17g\n", name, sum);
}

static double relax(int n, const double *from, double *to)
{
    double largest = 0;
    for (int k = 1; k < n - 1; k++) {
        to[k] = (from[k - 1] + from[k] + from[k + 1]) / 3;
        largest = fmax(largest, fabs(to[k] - from[k]));
    }
    return largest;
}

static int counted_in_the_condition(int n, int steps, double *a, double *b)
{
    while (steps--) { // expect: restructured "buffers swapped"
        relax(n, a, b);
        b[0] = steps;
#ifdef TRACE
        printf("%.17g\n", b[5]);
#endif
        double *spare = a;
        a = b, b = spare;
    }
    return steps;
}

static double by_the_clock(int n, double end, double *a, double *b)
{
    double clock = 0, next_frame = 0.5;
    do { // expect: restructured "between interruptions"
        if (clock >= next_frame) {
            show("frame", a);
            printf("line %d\n", __LINE__);
            next_frame *= 2.5;
        }
        relax(n, a, b);
        b[n / 2] += clock;
        double *spare = a;
        a = b, b = spare;
    } while ((clock += 0.03) < end);
    return clock;
}

static int tested_now_and_then(int n, double limit, double *a, double *b)
{
    double change;
    int t;
    for (t = 1;; t++) { // expect: restructured "between interruptions"
        change = relax(n, a, b);
        double *spare = a;
        a = b, b = spare;
        if (t % 16 == 0 && (change < limit || t > 40))
            break;
    }
    printf("%.17g\n", change);
    return t;
}

static double with_global_indices(int n, int steps)
{
    double residual = -1;
    for (step = 0; step < steps; step += 2) { // expect: restructured "blocks of the steps"
        for (i = 2; i < n - 2; i++) {
            double sum = 0;
            for (int d = -2; d <= 2; d++)
                sum += one[i + d];
            two[i] = sum / 5 + step;
        }
        residual = 0;
        for (i = 2; i < n - 2; i++) {
            residual += (two[i] - one[i]) * (two[i] - one[i]);
            one[i] = two[i];
        }
    }
    return residual + i + step + __LINE__;
}

int main(int argc, char **argv)
{
    (void)argv;
    const int n = CELLS + 1 - argc;
    for (int k = 0; k < CELLS; k++)
        one[k] = k * 7 % 23;
    for (int steps = 0; steps < 20; steps = 4 * steps + 3)
        printf("%d\n", counted_in_the_condition(n, steps, one, two));
    printf("%.17g\n", by_the_clock(n, 1.4, one, two));
    printf("%d\n", tested_now_and_then(n, 1e-3, one, two));
    printf("%.17g\n", with_global_indices(n, 31));
    show("one", one);
    show("two", two);
    return 0;
}
