/* One step of a stencil in three dimensions. */
#define P b[at - 1]
#define Q b[at + 1]
#define R b[at - k]
#define S b[at + k]
#define T b[at - m * k]
#define U b[at + m * k]
#define V b[at]
#define W c[at]

void kernel(PARAMETERS)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
            for (int l = 1; l < k - 1; l++) {
                const int at = (i * m + j) * k + l;
                a[at] = HOLE_FORMULA;
            }
}
