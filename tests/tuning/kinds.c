/* A nest for each kind of gene that nests.c lacks. Only clock.sh "runs" it. */
double cube[3][900][900], now[2000][2000], next[2000][2000];

void scale(void)
{
    for (int p = 0; p < 3; p++)
        for (int i = 0; i < 900; i++)
            for (int j = 0; j < 900; j++)
                cube[p][i][j] = cube[p][i][j] * 0.5 + p;
}

void smooth(int steps)
{
    for (int t = 0; t < steps; t++) {
        for (int i = 1; i < 1999; i++)
            for (int j = 1; j < 1999; j++)
                next[i][j] = now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1];
        for (int i = 1; i < 1999; i++)
            for (int j = 1; j < 1999; j++)
                now[i][j] = 0.25 * next[i][j];
    }
}
