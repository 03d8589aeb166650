/* Adds a formula of two vectors to a third. */
#define P b[i]
#define Q c[i]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        a[i] += HOLE_FORMULA;
}
