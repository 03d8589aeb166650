/* Pairs of Gaussian deviates are drawn in batches, and each batch finds its own seed. */

void draw_batches(int batches, int size, double stride, double *pool)
{
    // ruleid: detect-ep
    for (int batch = 0; batch < batches; batch++) {
        double seed = FIRST_SEED, power = stride;
        for (int rest = batch; rest > 0; rest /= 2) {
            if (rest % 2)
                advance(&seed, power);
            advance(&power, power);
        }
        fill_uniform(2 * size, &seed, MULTIPLIER, pool);
        for (int pair = 0; pair < size; pair++) {
            double u = 2.0 * pool[2 * pair] - 1.0;
            double v = 2.0 * pool[2 * pair + 1] - 1.0;
            double radius = u * u + v * v;
            if (radius <= 1.0) {
                double scale = sqrt(-2.0 * log(radius) / radius);
                double east = u * scale, north = v * scale;
                rings[(int)fmax(fabs(east), fabs(north))]++;
                total_east = total_east + east;
                total_north = total_north + north;
            }
        }
    }
}

/* Each batch goes on from the seed that the last one left. */
void draw_in_turn(int batches, int size, double seed, double *pool)
{
    // ok: detect-ep
    for (int batch = 0; batch < batches; batch++) {
        fill_uniform(2 * size, &seed, MULTIPLIER, pool);
        for (int pair = 0; pair < size; pair++) {
            double u = 2.0 * pool[2 * pair] - 1.0;
            double v = 2.0 * pool[2 * pair + 1] - 1.0;
            double radius = u * u + v * v;
            if (radius <= 1.0) {
                double scale = sqrt(-2.0 * log(radius) / radius);
                double east = u * scale, north = v * scale;
                total_east = total_east + east;
                total_north = total_north + north;
            }
        }
    }
}
