/* Streams and relaxes the populations of a periodic lattice. */
#define P pulled[way]
#define Q density

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            const int up = (i + 1) % n, right = (j + 1) % m;
            real pulled[HOLE_WIDTH], density = 0;
            for (int way = 0; way < HOLE_WIDTH; way++) {
                pulled[way] = 0.5f * (b[(up * m + j) * HOLE_WIDTH + way] +
                                      b[(i * m + right) * HOLE_WIDTH + way]);
                density += pulled[way];
            }
            density /= HOLE_WIDTH;
            for (int way = 0; way < HOLE_WIDTH; way++)
                a[(i * m + j) * HOLE_WIDTH + way] = HOLE_FORMULA;
        }
}
