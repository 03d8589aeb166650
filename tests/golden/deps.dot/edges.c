int puts(const char *);
double grid[100][100], row[100];

void kinds(int n, double *a)
{
    for (int i = 1; i < 99; i++)
        for (int j = 1; j < 99; j++)
            grid[i][j] = grid[i - 1][j + 1] + grid[i][j + 1];
    for (int i = 0; i < 99; i++)
        row[i] = row[99 - i];
    for (int i = 0; i < n; i++)
        a[i] = a[i + 1] = 0;
}

void unknowns(int n, double *a, const int *at)
{
    double carried = 0;
    for (int i = 0; i < n; i++)
        carried = 2 * carried + a[i];
    for (int i = 0; i < n; i++)
        a[at[i]] = a[i];
    for (int i = 0; i < n; i++)
        puts("x");
    for (int i = 0; i < n; i++)
        ;
}

void remedies(void)
{
    for (int i = 0; i < 100; i++) {
        for (int j = 0; j < 100; j++)
            row[j] = grid[i][j];
        grid[i][0] = row[99];
    }
}
