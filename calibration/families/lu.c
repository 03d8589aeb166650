/* The row operations of an LU decomposition. Tiny multipliers let it run again and again. */

void kernel(PARAMETERS)
{
    for (int p = 0; p < n; p++)
        for (int i = p + 1; i < n; i++) {
            const real factor = 1e-9f * b[i * n + p] / c[p];
            for (int j = p + 1; j < n; j++)
                a[i * n + j] -= factor * a[p * n + j];
        }
}
