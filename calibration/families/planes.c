/* A few planes, which may be too few to share out. */
#define P b[i * m + j]
#define Q c[(plane * n + i) * m + j]

void kernel(PARAMETERS)
{
    for (int plane = 0; plane < HOLE_WIDTH; plane++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++)
                a[(plane * n + i) * m + j] = HOLE_FORMULA;
}
