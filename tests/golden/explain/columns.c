/* A nest that walks down columns says why it keeps its order. One that walks along rows does not. */

void flat(int n, int m, double *a)
{
    for (int j = 0; j < m; j++)
        for (int i = 1; i < n; i++) {
#ifdef DAMPED
            a[i * m + j] *= 0.5;
#endif
            a[i * m + j] += a[(i - 1) * m + j];
        }
}

void nested(double a[900][900])
{
    for (int j = 0; j < 900; j++)
        for (int i = 1; i < 900; i++) {
#ifdef DAMPED
            a[i][j] *= 0.5;
#endif
            a[i][j] += a[i - 1][j];
        }
}

void along_rows(double a[900][900])
{
    for (int i = 0; i < 900; i++)
        for (int j = 1; j < 900; j++) {
#ifdef DAMPED
            a[i][j] *= 0.5;
#endif
            a[i][j] += a[i][j - 1];
        }
}
