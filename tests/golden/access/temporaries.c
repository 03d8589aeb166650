struct grid {
    int width;
    double *cells;
};

void smooth(struct grid *g, double *out, int rows, unsigned shift)
{
    for (int i = 1; i < rows; i++) {
        const double *above = g->cells + (i - 1) * g->width;
        int at = i * g->width;
        for (int j = 0; j < g->width; j++)
            out[at + j] = above[j] + above[j % 2];
    }
    for (unsigned k = 0; k < 100; k++)
        out[k - shift] = out[(unsigned char)(3 * k)];
}
