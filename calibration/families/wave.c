/* A leapfrog step of a membrane, of fourth order in space. */

void kernel(PARAMETERS)
{
    for (int i = 2; i < n - 2; i++)
        for (int j = 2; j < m - 2; j++) {
            const int at = i * m + j;
            const real near = b[at - 1] + b[at + 1] + b[at - m] + b[at + m];
            const real far = b[at - 2] + b[at + 2] + b[at - 2 * m] + b[at + 2 * m];
            a[at] = 2 * b[at] - a[at] + 0.01f * c[at] * (16 * near - far - 60 * b[at]);
        }
}
