/* A small program with many kinds of nest, for the seeds of rules, plans and models. */
double a[300][300], b[300][300], c[300][300];

double vectors(int n, double *restrict y, const double *x, double alpha)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        y[i] += alpha * x[i];
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

void matrices(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * b[k][j];
    for (int j = 1; j < n; j++)
        for (int i = 1; i < n; i++)
            a[i][j] = a[i - 1][j] + a[i][j - 1];
}
