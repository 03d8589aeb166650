/* Which neighbours share a team, and where its threads must wait for each other. */
static double a[800][800], b[800][800], c[800][800];

#define EACH_COLUMN for (int j = 0; j < 800; j++)

void barriers(void)
{
    for (int i = 0; i < 800; i++)
        EACH_COLUMN a[i][j] = i;
    for (int i = 0; i < 800; i++) /* each thread reads the rows that it wrote */
        EACH_COLUMN b[i][j] = a[i][j];
    for (int i = 0; i < 800; i++) /* the first loop wrote these rows on other threads */
        EACH_COLUMN c[i][j] = a[799 - i][j];
    for (int i = 1; i < 800; i++) /* its rows are dealt out differently */
        EACH_COLUMN c[i][j] = 1;
}

void late_bound(int n)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        EACH_COLUMN count += a[i][j] > 0;
    for (int i = 0; i < count; i++) /* its threshold is not known before the first loop */
        EACH_COLUMN b[i][j] = 0;
}

void different_checks(double (*p)[800], double (*q)[800])
{
    for (int i = 0; i < 800; i++)
        EACH_COLUMN a[i][j] = 0;
    for (int i = 0; i < 799; i++) /* if p overlaps q, the first loop should keep its threads */
        EACH_COLUMN p[i][j] = q[i + 1][j];
}

void hidden_statement(void)
{
    for (int i = 0; i < 800; i++)
        EACH_COLUMN a[i][j] = 0;
#ifdef SPIKE
    a[9][9]++;
#endif
    for (int i = 0; i < 800; i++)
        EACH_COLUMN b[i][j] = a[i][j];
}
