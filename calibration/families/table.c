/* Tabulates a function of two indices. */
#define P (1 + (real)j / (real)m)
#define Q (1 + (real)(i * j % 7) * 0.1f)

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i * m + j] = HOLE_FORMULA;
}
