/* The covariances of the n columns of m observations. */

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++) {
            real sum = 0;
            for (int l = 0; l < m; l++)
                sum += (b[l * n + i] - c[i]) * (b[l * n + j] - c[j]);
            a[i * n + j] = sum / (real)m;
        }
}
