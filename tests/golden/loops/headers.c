double a[100];

void counted(int n, int step)
{
    int i = 3;
    for (int k = 0; k < n; k++)
        for (long j = n; 0 <= j; j = j - 2)
            a[j] = k;
    for (; i != n && a[i] > 0; i += step)
        a[i] = 0;
}

void not_counted(int n, double *p)
{
    while (n--)
        a[n] = 0;
    for (int i = 1; i < n; i *= 2)
        a[i] = 0;
    for (int i = 0; i < n; i++)
        a[i++] = 0;
    for (double *q = p; q < p + n; q++)
        *q = 0;
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        a[i] = 0;
}
