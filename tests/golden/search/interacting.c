double a[3][2000][2000], b[2000][2000], c[3][2000][2000];

/* Three iterations cannot keep a team busy, and threads here would rule out the kernel. */
void channels(void)
{
    for (int t = 0; t < 3; t++) {
        for (int i = 0; i < 2000; i++)
            for (int j = 0; j < 2000; j++)
                a[t][i][j] *= 2;
        for (int i = 0; i < 2000; i++)
            c[t][0][i] += 1;
        for (int i = 0; i < 2000; i++)
            for (int j = 0; j < 2000; j++)
                for (int k = 0; k < 2000; k++)
                    c[t][i][j] += a[t][i][k] * b[k][j];
    }
    for (int i = 0; i < 2000; i++)
        for (int j = 0; j < 2000; j++)
            b[i][j] += 1;
}
