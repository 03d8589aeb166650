/* A matrix product, by adding rows. */
#define P c[l * m + j]
#define Q b[i * k + l]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int l = 0; l < k; l++)
            for (int j = 0; j < m; j++)
                a[i * m + j] += HOLE_FORMULA;
}
