/* Counts keys in 256 bins. */

void kernel(PARAMETERS)
{
    unsigned bins[256] = {0};
    for (int i = 0; i < n; i++)
        bins[(keys[i] * HOLE_WIDTH + i) & 255]++;
    words[0] = bins[n & 255];
}
