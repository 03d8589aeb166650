/* Two passes over each row. */
#define P b[i * m + j]
#define Q c[j]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real sum = 0;
        for (int j = 0; j < m; j++)
            sum += HOLE_SECOND;
        const real scale = 1 / sum;
        for (int j = 0; j < m; j++)
            a[i * m + j] = scale * HOLE_FORMULA;
    }
}
