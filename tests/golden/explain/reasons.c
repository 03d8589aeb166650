// flags: --fp=exact
double a[100000];
double next(void);

double reasons(double **rows, double *p, const int *index, int n)
{
    double sum = 0;
    int where = 0;
    for (int i = 1; i < n; i++)
        a[i] = a[i - 1] + 1;
    for (int i = 0; i < n; i++)
        a[i] = next();
    for (int i = 0; i < n; i++)
        sum += a[i];
    for (int i = 0; i < n; i++)
        if (a[i] < 0)
            where = i;
    for (int i = 0; i < n; i++)
        if (a[i] < 0)
            break;
    for (int i = 0; i < n; i++)
        rows[i][0] = 1;
    for (int i = 0; i < n; i++)
        p[i] = rows[0][index[i]];
    for (int i = 0; i < 4; i++)
        a[i] = 0;
    for (int i = 0; i < n; i++)
        p[i] = a[i] / 2;
    return sum + where;
}
