#include <stdio.h>

int kernel_runs;
static double a[8] = {5, 3, 8, 1, 9, 2, 7, 4}, b[8] = {1, 2, 3, 4, 5, 6, 7, 8}, grid[3][8];
static int whole[8] = {1, 2, 3}, looks;
static float narrow[8] = {1, 2, 3};

static void sums(int n)
{
    int i, k;
    double s, t = 0;
    s = 0; // proposed: s = c2omp_kernel_dot_double(a, b, n);
    for (i = 0; i < n; i++) // action: kernel
        s += a[i] * b[i];
    double declared = 0;
    for (k = 0; k < n; k++) // proposed: declared = c2omp_kernel_dot_double(b, b, n);
        declared += b[k] * b[k];
    printf("%g %g\n", s, declared + t);
}

static double labelled(int n)
{
    int i;
    double s;
    s = 0; // refused: it holds a label
again:
    for (i = 0; i < n; i++)
        s += a[i] * b[i];
    if (s < 500)
        goto again;
    return s;
}

static double leaves(int n)
{
    int i;
    double s;
    s = 0; // refused: it may jump out
    for (i = 0; i < n; i++) {
        if (a[i] > 8)
            return -1;
        s += a[i] * b[i];
    }
    return s;
}

static double declares(int n)
{
    int i;
    double s;
    s = 0; // refused: it declares 'later', which is used later
    int later = n;
    for (i = 0; i < n; i++)
        s += a[i] * b[i];
    return s + later;
}

static double captures(int n)
{
    int i;
    double s;
    s = 0; // refused: names 'row', which is not in scope before the match
    const double *row = b;
    for (i = 0; i < n; i++)
        s += a[i] * row[i];
    return s;
}

static double conditional(int n)
{
    int i;
    double s;
    s = 0; // refused: it holds a preprocessor line
    for (i = 0; i < n; i++) {
#ifdef TRACE
        puts("step");
#endif
        s += a[i] * b[i];
    }
    return s;
}

static double integers(int n)
{
    int i;
    double s;
    s = 0; // refused: 'type: [$A, double, float]' fails
    for (i = 0; i < n; i++)
        s += whole[i] * b[i];
    return s;
}

static double mixed(int n)
{
    int i;
    double s;
    s = 0; // refused: is pointer to float, where pointer to const double is wanted
    for (i = 0; i < n; i++)
        s += a[i] * narrow[i];
    return s;
}

static double shortens(int n)
{
    int i;
    double s;
    s = 0; // refused: 'n' may change in the loop
    for (i = 0; i < n; i++) {
        s += a[i] * b[i];
        n--;
    }
    return s;
}

static int last_step(int n)
{
    int i, steps = 0;
    double s;
    s = 0; // proposed: the code changes 'steps', which may be read later
    for (i = 0; i < n; i++) {
        s += a[i] * b[i];
        steps++;
    }
    return s > 0 || steps;
}

static void copy(double *to, const double *from, int n)
{
    int i;
    for (i = 0; i < n; i++) // proposed: does not overlap
        to[i] = 3 * from[i];
}

static int copies(double *to, const double *factor, int n)
{
    int i, k;
    for (k = 0; k < 3; k++) // action: none
        for (i = 0; i < n; i++) // proposed: (grid[k], a, (k + 1), n)
            grid[k][i] = (k + 1) * a[i];
    for (i = 0; i < n; i++) // refused: 'invariant: $K' fails
        to[i] = factor[2] * a[i];
    for (i = 0; i < n; i++) // refused: they are the same
        b[i] = 2 * b[i];
    for (i = 0; i < n; i++) // refused: 'i' may be read later
        b[i] = 2 * a[i];
    return i;
}

static double same(double x)
{
    double kept[1];
    kept[0] = x;
    return kept[0];
}

static double counted(double x)
{
    looks++;
    return same(x);
}

static void searches(void)
{
    double best = 0;
    for (int i = 0; i < 8; i++) // proposed: best = c2omp_kernel_largest_double(a, 8);
        if (same(a[7 - i]) > best)
            best = same(a[7 - i]);
    for (int i = 0; i < 8; i++) // refused: 'counted' may have side effects
        if (counted(a[i]) > best)
            best = counted(a[i]);
    for (int i = 0; i < 3; i++) // refused: 'i * i' is not affine
        if (same(b[i * i]) > best)
            best = same(b[i * i]);
    printf("%g %d\n", best, looks);
}

static void add_row(double *row)
{
    for (int i = 0; i < 8; i++) // proposed: c2omp_kernel_axpy_double(
        row[i] += 2.0 * a[i];
}

int main(void)
{
    double line[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    sums(8);
    printf("%g %g %g %g\n", labelled(8), leaves(8), declares(8), captures(8));
    printf("%g %g %g %g\n", conditional(8), integers(8), mixed(8), shortens(8));
    printf("%d\n", last_step(8));
    copy(line + 1, line, 8);
    copy(b, line, 8);
    printf("%g %g\n", line[8], b[7]);
    printf("%d\n", copies(line, line, 8));
    searches();
    for (int k = 0; k < 3; k++) // action: none
        add_row(grid[k]);
    printf("%g %g\n", line[7], grid[2][7]);
    fprintf(stderr, "%d\n", kernel_runs);
    return 0;
}
