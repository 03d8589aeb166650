/* Reads a matrix by columns and writes one by rows. */
#define P b[j * n + i]
#define Q c[i * m + j]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            a[i * m + j] = HOLE_FORMULA;
}
