// flags: --restructure=none
/* Row k is among all the rows, so no check could pass; but it is not among those below it. */
void pivots(int n, double **m)
{
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                m[i][j] -= m[k][j];
    for (int k = 0; k < n; k++)
        for (int i = k + 1; i < n; i++)
            for (int j = 0; j < n; j++)
                m[i][j] -= m[k][j];
}

/* If n is too small for the kernel, there may still be rows enough for threads. */
void lopsided(int rows, int n, double *restrict c, const double *a, const double *b)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
