/* A recurrence along each row, so only the outer loop is parallel. */
#define P b[i * m + j]
#define Q c[i * m + j]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real last = 1;
        for (int j = 0; j < m; j++) {
            last = 0.5f * last + HOLE_FORMULA;
            a[i * m + j] = last;
        }
    }
}
