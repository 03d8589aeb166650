/* Three nests with choices to make. Only clock.sh "runs" it. */
double a[900][900], b[900][900], c[900][900];

void blur(void)
{
    for (int i = 1; i < 899; i++)
        for (int j = 1; j < 899; j++)
            a[i][j] = b[i][j - 1] + b[i][j + 1];
}

void turn(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            b[i][j] = a[j][i];
}

void multiply(void)
{
    for (int i = 0; i < 900; i++)
        for (int j = 0; j < 900; j++)
            for (int k = 0; k < 900; k++)
                c[i][j] += a[i][k] * b[k][j];
}
