/* The lower half of a matrix times its transpose. */
#define P b[i * m + l]
#define Q b[j * m + l]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            real sum = 0;
            for (int l = 0; l < m; l++)
                sum += HOLE_FORMULA;
            a[i * n + j] = sum;
        }
}
