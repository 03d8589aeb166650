/* A square filter over an image. */

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            real sum = 0;
            for (int y = 0; y < HOLE_WIDTH; y++)
                for (int x = 0; x < HOLE_WIDTH; x++)
                    sum += c[y * HOLE_WIDTH + x] * b[(i + y) * (m + HOLE_WIDTH) + j + x];
            a[i * m + j] = sum;
        }
}
