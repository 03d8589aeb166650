/* One Jacobi step on a grid. */
#define P b[(i - 1) * m + j]
#define Q b[(i + 1) * m + j]
#define R b[i * m + j - 1]
#define S b[i * m + j + 1]
#define T b[i * m + j]
#define U c[i * m + j]
#define V b[(i - 1) * m + j - 1]
#define W b[(i + 1) * m + j + 1]

void kernel(PARAMETERS)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
            a[i * m + j] = HOLE_FORMULA;
}
