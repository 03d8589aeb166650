#ifndef GAIN
#define GAIN 2
#endif

static int calls;
static double factor = 2;

static double counted(double x) { calls++; return x; }
static double scaled(double x) { return factor * x; }
static double amplified(double x) { return GAIN * x; }

#undef GAIN
#define GAIN 3

double not_separable(int n, double *restrict y, double *restrict z, const double *restrict x)
{
    double s = 0, last = 0;
    int whole = 0;
    for (int i = 0; i < n; i++) {
        s += x[i];
        y[i] = s;
    }
    for (int i = 0; i < n; i++) {
        y[i] = z[i];
        z[i + 1] = x[i];
    }
    for (int i = 0; i < n; i++) {
        last = x[i];
        y[i] = last;
    }
    for (int i = n - 1; i >= 0; i--)
        s = s * 0.5 + x[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            whole += x[i * n + j];
    return s + last + whole;
}

void no_form(int n, double *restrict y, double *restrict z, const double *restrict x)
{
    for (int i = 0; i < n; i++)
        y[i] = counted(x[i]);
    for (int i = 0; i < n; i++)
        y[i] = amplified(x[i]);
    for (int factor = 0; factor < n; factor++)
        y[factor] = scaled(x[factor]);
    for (int i = 0; i < n; i++)
        if (x[i] > 0)
            y[i] = x[i];
    for (int i = 0; i < n; i++) {
        const double t = y[i];
        y[i] = z[i];
        z[i] = t;
    }
    for (int i = 0; i < n; i++) {
        float s = 0;
        for (int j = 0; j < n; j++)
            s += x[i * n + j];
        y[i] = s;
    }
}

void report(double);

int irregular(int n, double *restrict y, const double *restrict x, const int *restrict at)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= 2 * i; j++)
            y[i] += x[i * n + j];
    for (int i = 0; i < n; i += 2)
        y[i] = x[i];
    for (int i = 0; i < n; i++)
        y[i] = x[at[i]];
    for (int i = 0; i < n; i++)
        report(x[i]);
    for (int i = 0; i < n; i++) {
        if (x[i] < 0)
            return i;
        y[i] = x[i];
    }
    for (int i = 0; i < n; i++) {
        if (x[i] < 0)
            continue;
        y[i] = x[i];
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (at[j] < 0)
                break;
            y[i] += x[j];
        }
    for (int i = 0; i < n; i++)
        switch (at[i]) {
        case 0:
            y[i] = 1;
        }
    for (int i = 0; i < n; i++)
        if (at[i]) {
            y[i] = 1;
            calls++;
        } else {
            y[i] = 2;
        }
    for (int i = 0; i < n; i++)
        __builtin_memset(&y[i], 0, sizeof y[i]);
    for (int i = 0; i < n; i++)
        y[i] = calls += at[i];
    return n;
}

struct flags {
    unsigned low : 3;
};

void sums_and_bits(int n, double *restrict y, double *restrict z, struct flags *restrict f)
{
    for (int i = 0; i < n; i++) {
        double s = 0;
        for (int j = 0; j < n; j++)
            s += y[j];
        y[i] = s;
    }
    for (int i = 0; i < n; i++) {
        double s = 0;
        for (int j = 0; j < n; j++) {
            s += z[j];
            y[i * n + j] = s;
        }
    }
    for (int i = 0; i < n; i++) {
        double s = 0;
        for (int j = 0; j < n; j++)
            s += z[j];
        z[i] = 1;
        y[i] = s;
    }
    for (int i = 0; i < n; i++)
        f[i].low = 1;
}
