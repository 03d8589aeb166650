// A generator modulo 2^40 in split doubles feeds the polar method, in batches and directly.
#include <math.h>
#include <stdio.h>

#define HALF 1048576.0
#define PAIRS 700

static double pool[2 * PAIRS], rings[8];

static double draw(double *state, double factor)
{
    const double whole = HALF * HALF;
    double high = (int)(factor / HALF), low = factor - HALF * high;
    double upper = (int)(*state / HALF), lower = *state - upper * HALF;
    double cross = low * upper + lower * high;
    cross -= HALF * floor(cross / HALF);
    double product = low * lower + cross * HALF;
    *state = product - whole * (long)(product / whole);
    return *state / whole;
}

static void fill(int count, double *state, double factor, double *out)
{
    for (int i = 0; i < count; i++) // expect: kernel
        out[i] = draw(state, factor);
}

int main(void)
{
    double across = 0, down = 0, u, v, square, scale = 0;
    for (int batch = 0; batch < 6; batch++) { // expect: parallel
        double seed = 1001 + 2 * batch;
        fill(2 * PAIRS, &seed, 762939453125.0, pool);
        for (int i = 0; i < PAIRS; i++) { // expect: kernel
            u = 2 * pool[2 * i] - 1;
            v = 2 * pool[2 * i + 1] - 1;
            square = u * u + v * v;
            if (square <= 1) {
                const double stretch = sqrt(-2 * log(square) / square);
                rings[(int)fmax(fabs(u * stretch), fabs(v * stretch))] += 1;
                across += u * stretch;
            }
        }
    }

    double seed = 314159;
    int rejected = 0;
    for (int i = 0; i < 9001; i++) { // expect: kernel
        u = 2 * draw(&seed, 30517578125.0) - 1;
        v = 2 * draw(&seed, 30517578125.0) - 1;
        square = u * u + v * v;
        if (square < 1 && square > 0) {
            scale = sqrt(-2 * log(square) / square);
            down -= v * scale;
        } else {
            rejected++;
        }
    }
    printf("%.12g %.12g %.12g %d %.0f\n", across, down, scale, rejected, seed);
    for (int ring = 0; ring < 8; ring++)
        printf("%.0f\n", rings[ring]);

    /* These fail the checks: a seed or a factor with a fraction, and a state among the results. */
    seed = 2.5;
    fill(900, &seed, 30517578125.0, pool);
    printf("%.17g %.17g\n", seed, pool[899]);
    seed = 3;
    fill(900, &seed, 30517578125.5, pool);
    printf("%.17g %.17g\n", seed, pool[899]);
    pool[400] = 77;
    fill(900, &pool[400], 30517578125.0, pool);
    printf("%.17g %.17g\n", pool[400], pool[899]);
    return 0;
}
