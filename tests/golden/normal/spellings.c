#ifndef GAIN
#define GAIN 2
#endif
#define HALF 0.5

typedef struct { int columns; double *data; } Matrix;

static double get(const Matrix *m, int i, int j) { return m->data[i * m->columns + j]; }
static void set(Matrix *m, int i, int j, double v) { m->data[i * m->columns + j] = v; }
static void add_to(double *to, double x) { *to += x; }
static float narrow(float x) { return x * GAIN * HALF; }
static double rectified(double x) { if (x > 0) return x; return 0; }

static double dot(const double *x, const double *y, int step, int n)
{
    double s = 0;
    for (int i = 0; i < n; i++)
        s += x[i] * y[i * step];
    return s;
}

static void axpy(int n, double alpha, const double *x, double *y)
{
    while (n--)
        *y++ += alpha * *x++;
}

double helpers(int n, Matrix *c, const Matrix *a, double *restrict y, const double *restrict x)
{
    double s = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            set(c, i, j, get(c, i, j) + get(a, j, i));
    for (int i = 0; i < n; i++)
        add_to(&s, narrow(x[i]));
    for (int i = 0; i < n; i++)
        y[i] = rectified(x[i]);
    for (int i = 0; i < n; i++)
        y[i] = dot(x + i, x, 2, n);
    for (int i = 0; i < n; i++)
        axpy(n, x[i], &x[i * n], y);
    return s;
}

void loops(int n, double *restrict y, double *restrict z, const double *restrict x)
{
    int i, k, at = 0;
    double s = 0, t;
    for (i = 0; i != n; i++) {
        for (k = 0; k < n; k++, at++)
            s += x[at];
        y[i] = s;
        s = 0;
    }
    for (i = 0; i < n; i++) {
        for (t = 0, k = 0; k < n; k++)
            t += x[i + k];
        y[i] += 2 * t;
    }
    i = 1;
    while (i < n) {
        y[i] = z[i] = x[i - 1] * i;
        i++;
    }
    for (i = 0; i < n; i++)
        if (x[i] < 0)
            y[i] = 0;
        else
            y[i] = x[i];
    for (i = 0; i < n; i++) {
        t = x[i];
        t *= t;
        if (t > 1)
            t = 1;
        y[i] = t, z[i]++;
    }
}
