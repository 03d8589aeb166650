/* Each row follows from the one before, so only the inner loop is parallel. */
#define P b[i * m + j]
#define Q c[j]

void kernel(PARAMETERS)
{
    for (int i = 1; i < n; i++)
        for (int j = 1; j < m - 1; j++)
            a[i * m + j] = 0.25f * (a[(i - 1) * m + j - 1] + a[(i - 1) * m + j + 1]) + HOLE_FORMULA;
}
