/* Prices options, with a logistic curve for the normal distribution. */

void kernel(PARAMETERS)
{
    for (int i = 0; i < n; i++) {
        const real spread = 0.3f * HOLE_SQRT(c[i]);
        const real upper = (HOLE_LOG(b[i]) + 0.065f * c[i]) / spread, lower = upper - spread;
        a[i] = b[i] / (1 + HOLE_EXP(-1.7f * upper)) -
               HOLE_EXP(-0.02f * c[i]) / (1 + HOLE_EXP(-1.7f * lower));
    }
}
