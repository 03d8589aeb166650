/* Sums a formula of two vectors. */
#define P b[i]
#define Q c[i]

void kernel(PARAMETERS)
{
    real sum = 0;
    for (int i = 0; i < n; i++)
        sum += HOLE_FORMULA;
    a[0] = sum;
}
