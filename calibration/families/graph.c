/* Each vertex gathers from its neighbours, which lie anywhere. */
#define P b[keys[i * HOLE_WIDTH + edge]]
#define Q c[i * HOLE_WIDTH + edge]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real sum = 0;
        for (int edge = 0; edge < HOLE_WIDTH; edge++)
            sum += HOLE_FORMULA;
        a[i] = sum;
    }
}
