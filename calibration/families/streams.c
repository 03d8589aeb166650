/* A formula of up to eight vectors. */
#define P b[i]
#define Q c[i]
#define R b[n + i]
#define S c[n + i]
#define T b[2 * n + i]
#define U c[2 * n + i]
#define V b[3 * n + i]
#define W c[3 * n + i]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        a[i] = HOLE_FORMULA;
}
