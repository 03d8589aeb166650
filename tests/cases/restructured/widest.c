// Nests whose bodies become nested functions, so that the processor can choose their vectors.
// options: --min-work=2000
// options: --min-work=2000 --fp=exact
#include <stdio.h>

enum { N = 150 };

typedef struct {
    int rows;
    double *cells;
} Table;

static double table[N][N], sums[N], weights[N], batches[8][N];
static const double taps[2] = {0.25, 1.5};
static double scale = 0.3;

static double damped(double x)
{
    return x * scale + 0.1;
}

static void of_variable_size(int rows, int columns, double a[rows][columns], double *out)
{
    double local[rows];
    for (int r = 0; r < rows; r++)
        local[r] = 1.0 / (r + 1);
    for (int c = 0; c < columns; c++) { // expect: restructured "innermost"
        double sum = 0;
        for (int r = 0; r < rows; r++)
            sum += damped(a[r][c]) * local[r] * taps[1];
        out[c] = sum;
    }
}

static void by_value(Table t, size_t columns, double *restrict out)
{
    for (size_t c = 0; c < columns; c++) { // expect: restructured "innermost"
        out[c] = 0;
        for (int r = 0; r < t.rows; r++)
            out[c] += t.cells[r * columns + c] * weights[r];
    }
}

/* As a parameter, the array would have another size. */
static void measures_array(int n)
{
    double own[N];
    for (int r = 0; r < N; r++)
        own[r] = r;
    for (int c = 0; c < n; c++) {
        sums[c] = 0;
        for (int r = 0; r < n; r++)
            sums[c] += table[r][c] * own[r] * sizeof own;
    }
}

/* Each thread has its own `weights` and `factor`, and the inner nest must see those. */
static double factor;
static void under_threads(int n)
{
    for (int b = 0; b < 8; b++) { // expect: parallel
        factor = b + 1;
        for (int r = 0; r < N; r++)
            weights[r] = r + b;
        for (int c = 0; c < n; c++) {
            double sum = 0;
            for (int r = 0; r < N; r++)
                sum += table[r][c] * weights[r] * factor;
            batches[b][c] = sum;
        }
    }
}

static double with_total(int n, double total)
{
    for (int c = 0; c < n; c++)
        for (int r = 0; r < n; r++)
            total += table[r][c] * weights[c];
    return total;
}

static void show(const double *values)
{
    double sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i] * (i % 7 + 1);
    printf("%.12g\n", sum);
}

int main(int argc, char **argv)
{
    const int n = N + 1 - argc;
    (void)argv;
    for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++)
            table[r][c] = (r * 31 + c * 17) % 23 / 7.0;
    of_variable_size(n, n, table, sums);
    show(sums);
    under_threads(n);
    for (int b = 0; b < 8; b++)
        show(batches[b]);
    by_value((Table){n, &table[0][0]}, N, sums);
    show(sums);
    measures_array(n);
    show(sums);
    printf("%.12g\n", with_total(n, 5));
    return 0;
}
