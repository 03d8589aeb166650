/* The same down each column, against the order of memory. */
#define P b[j * n + i]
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
