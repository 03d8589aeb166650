/* A small dense matrix times a vector, for each cell. */
#define P b[(i * HOLE_WIDTH + row) * HOLE_WIDTH + column]
#define Q local[column]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real local[HOLE_WIDTH];
        for (int row = 0; row < HOLE_WIDTH; row++)
            local[row] = 0.5f * (c[i * HOLE_WIDTH + row] + c[row]);
        for (int row = 0; row < HOLE_WIDTH; row++) {
            real sum = 0;
            for (int column = 0; column < HOLE_WIDTH; column++)
                sum += HOLE_FORMULA;
            a[i * HOLE_WIDTH + row] = sum;
        }
    }
}
