double sqrt(double), fmax(double, double);
struct stats { double total, scale; long count; };
double grand;

double scalars(int n, const double *x, const double *y, double *sum, struct stats *st)
{
    double s = 0, p = 1, m = x[0];
    for (int i = 0; i < n; i++)
        s = x[i] * y[i] + s;
    for (int i = n - 1; i >= 0; i--)
        p = p * x[i];
    for (int i = 0; i < n; i++)
        if (x[i] > m)
            m = x[i];
    for (int i = 0; i < n; i++)
        *sum += sqrt(x[i]);
    for (int i = 0; i < n; i++) {
        st->total -= x[i] * st->scale;
        st->count++;
    }
    for (int i = 0; i < n; i++) {
        grand += x[i];
        grand += y[i];
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            m = fmax(m, x[i * n + j]);
    return s + p + m;
}

long integers(int n, int a[n][n], const int *x, int *restrict y)
{
    long total = 0;
    for (int i = 0; i < n; i++) {
        int s = 0;
        for (int j = 0; j < n; j++)
            s += a[i][j] * x[j];
        y[i] = 3 * y[i] + 2 * s;
    }
    for (int i = 0; i < n; i++) {
        long row = 0;
        for (int j = 0; j < n; j++)
            row += a[i][j];
        total += row;
    }
    return total;
}

void rows(int n, double **c, double **a, const double *x)
{
    for (int i = 0; i < n; i++) {
        double *row = c[i];
        for (int j = 0; j < n; j++)
            row[j] = a[j][i] * x[j];
    }
}

void several_arrays(int n, double a[n][n], const double *restrict x, double *restrict t,
                    double *restrict y)
{
    for (int i = 0; i < n; i++) {
        double s = 0;
        for (int j = 0; j < n; j++)
            s += a[i][j] * x[j];
        t[i] = s;
        for (int j = 0; j < n; j++)
            y[j] += a[i][j] * t[i];
    }
}
