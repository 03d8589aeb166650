// Time loops that must not be blocked in time, and one whose check must fail.
// fp: exact
#include <stdio.h>

enum { CELLS = 200, STEPS = 9 };

static double one[CELLS + 2], two[CELLS + 2];

static double mean(const double *a, int i)
{
    return (a[i - 1] + a[i + 1]) / 2;
}

static void periodic(int n, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: not "blocks"
        for (int i = 1; i <= n; i++)
            b[i] = mean(a, i);
        b[0] = b[n];
        double *spare = a;
        a = b, b = spare;
    }
}

static void fed_back(int n, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: not "blocks"
        const double middle = a[n / 2];
        for (int i = 1; i <= n; i++)
            b[i] = mean(a, i) - middle / 4;
        double *spare = a;
        a = b, b = spare;
    }
}

static double measured(int n, int steps, double *a, double *b)
{
    double change = 1;
    for (int t = 0; t < steps && change != 0; t++) { // expect: not "blocks"
        change = 0;
        for (int i = 1; i <= n; i++) {
            b[i] = mean(a, i);
            change += b[i] - a[i];
        }
        double *spare = a;
        a = b, b = spare;
    }
    return change;
}

static void sometimes_swapped(int n, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: not "blocks"
        for (int i = 1; i <= n; i++)
            b[i] = mean(a, i);
        if (t % 3) {
            double *spare = a;
            a = b, b = spare;
        }
    }
}

static void never_swapped_back(int n, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: not "blocks"
        for (int i = 1; i <= n; i++)
            b[i] = mean(a, i);
        a = b;
    }
}

static void remember(int n, double *a)
{
    double last[1] = {0};
    for (int i = 1; i <= n; i++) {
        const double own = a[i];
        a[i] = (last[0] + a[i + 1]) / 2;
        last[0] = own;
    }
}

static void carried_in_an_array(int n, int steps, double *a)
{
    for (int t = 0; t < steps; t++) // expect: not "blocks"
        remember(n, a);
}

static void count_calls(int n, double *a)
{
    static int calls;
    calls++;
    for (int i = 1; i <= n; i++)
        a[i] = mean(a, i) + calls;
}

static void with_a_static(int n, int steps, double *a)
{
    for (int t = 0; t < steps; t++) // expect: not "blocks"
        count_calls(n, a);
}

static void with_a_long_sum(int n, int steps, double *a)
{
    for (int t = 0; t < steps; t++) { // expect: not "blocks"
        double source = 0;
        for (int k = 1; k < n; k++)
            source += 1.0 / (k + t);
        for (int i = 1; i <= n; i++)
            a[i] = mean(a, i) + source;
    }
}

static void overlapping(int n, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "buffers swapped"
        for (int i = 1; i <= n; i++)
            b[i] = mean(a, i);
        double *spare = a;
        a = b, b = spare;
    }
}

static void show(void)
{
    double sum = 0;
    for (int i = 0; i < CELLS + 2; i++) {
        sum += (one[i] + 3 * two[i]) * (i + 1);
        one[i] = i * 5 % 17;
        two[i] = i * 3 % 11;
    }
    printf("%.17g\n", sum);
}

int main(void)
{
    show();
    periodic(CELLS, STEPS, one, two), show();
    fed_back(CELLS, STEPS, one, two), show();
    printf("%.17g\n", measured(CELLS, STEPS, one, two)), show();
    sometimes_swapped(CELLS, STEPS, one, two), show();
    never_swapped_back(CELLS, STEPS, one, two), show();
    carried_in_an_array(CELLS, STEPS, one), show();
    with_a_static(CELLS, STEPS, one), show();
    with_a_long_sum(CELLS, STEPS, one), show();
    overlapping(CELLS / 2, STEPS, one, one + 40), show();
    overlapping(CELLS, STEPS, one, two), show();
    return 0;
}
