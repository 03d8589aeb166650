/* Makes two fields of each record from those of others. */
#define P b[HOLE_WIDTH * i]
#define Q b[HOLE_WIDTH * i + 1]
#define R c[HOLE_WIDTH * i]
#define S c[HOLE_WIDTH * i + 1]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        a[HOLE_WIDTH * i] = HOLE_FORMULA;
        a[HOLE_WIDTH * i + 1] = HOLE_SECOND;
    }
}
