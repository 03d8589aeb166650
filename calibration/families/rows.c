/* Sums a formula along each row, as a matrix times a vector does. */
#define P b[i * m + j]
#define Q c[j]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real sum = 0;
        for (int j = 0; j < m; j++)
            sum += HOLE_FORMULA;
        a[i] = sum;
    }
}
