/* Chooses between two formulas by the data. */
#define P b[i]
#define Q c[i]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        if (b[i] > 1.4f)
            a[i] = HOLE_SECOND;
        else
            a[i] = HOLE_FORMULA;
    }
}
