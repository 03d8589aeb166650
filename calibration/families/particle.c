/* The forces of m particles on each of n others. */
#define P square
#define Q c[3 * j]

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real x = 0, y = 0, z = 0;
        for (int j = 0; j < m; j++) {
            const real dx = b[3 * i] - c[3 * j], dy = b[3 * i + 1] - c[3 * j + 1],
                       dz = b[3 * i + 2] - c[3 * j + 2];
            const real square = dx * dx + dy * dy + dz * dz + 0.5f;
            const real force = HOLE_FORMULA;
            x += force * dx;
            y += force * dy;
            z += force * dz;
        }
        a[3 * i] = x;
        a[3 * i + 1] = y;
        a[3 * i + 2] = z;
    }
}
