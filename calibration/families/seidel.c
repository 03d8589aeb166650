/* One Gauss-Seidel sweep, in place. */
#define P b[i * m + j]
#define Q c[i * m + j]

void kernel(PARAMETERS)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
            a[i * m + j] = 0.2f * (a[(i - 1) * m + j] + a[(i + 1) * m + j] + a[i * m + j - 1] +
                                   a[i * m + j + 1] + HOLE_FORMULA);
}
