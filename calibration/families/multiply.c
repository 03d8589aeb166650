/* A matrix product, by dot products. */
#define P b[i * k + l]
#define Q c[l * m + j]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            real sum = 0;
            for (int l = 0; l < k; l++)
                sum += HOLE_FORMULA;
            a[i * m + j] = sum;
        }
}
