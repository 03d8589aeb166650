/* The nearest of m centres to each point, as in k-means. */

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        real least = 1e30f;
        int best = 0;
        for (int j = 0; j < m; j++) {
            real distance = 0;
            for (int l = 0; l < k; l++)
                distance += (b[i * k + l] - c[j * k + l]) * (b[i * k + l] - c[j * k + l]);
            if (distance < least) {
                least = distance;
                best = j;
            }
        }
        words[i] = (unsigned)best;
    }
}
