// Prices an average-rate call option by Monte Carlo in batches that each jump ahead in one random stream.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#define BATCHES 12
#define PATHS 128
#define DATES 48
#define DRAWS (PATHS * DATES)
#define BINS 12
#define MODULUS 2147483647ULL
#define MULTIPLIER 48271ULL

static double shock[DRAWS];
static long payoff_bins[BINS];
static int verbose;

static double next_uniform(uint64_t *state)
{
    *state = *state * MULTIPLIER % MODULUS;
    return (double)*state / (double)MODULUS;
}

static uint64_t jump(uint64_t state, uint64_t distance)
{
    uint64_t power = MULTIPLIER;
    while (distance) { // expect: serial
        if (distance & 1)
            state = state * power % MODULUS;
        power = power * power % MODULUS;
        distance >>= 1;
    }
    return state;
}

static void fill_normals(int n, uint64_t *state, double *z)
{
    for (int i = 0; i < n; i += 2) {
        double radius = sqrt(-2.0 * log(next_uniform(state)));
        double angle = 6.283185307179586 * next_uniform(state);
        z[i] = radius * cos(angle);
        z[i + 1] = radius * sin(angle);
    }
}

int main(int argc, char **argv)
{
    const double spot = 100.0, strike = 98.0, rate = 0.03, vol = 0.25, years = 1.0;
    double dt = years / DATES;
    double drift = (rate - 0.5 * vol * vol) * dt, kick = vol * sqrt(dt);
    double sum = 0.0, sum_sq = 0.0, price, average, payoff;
    uint64_t state;
    int batch, path, date, bin;

    verbose = argc > 1 && argv[1][0] == 'v';

    for (batch = 0; batch < BATCHES; batch++) { // expect: parallel
        state = jump(12345, (uint64_t)batch * DRAWS);
        if (verbose)
            fprintf(stderr, "batch %d starts from %lu\n", batch, (unsigned long)state);
        fill_normals(DRAWS, &state, shock);
        for (path = 0; path < PATHS; path++) {
            price = spot;
            average = 0.0;
            for (date = 0; date < DATES; date++) { // expect: serial
                price *= exp(drift + kick * shock[path * DATES + date]);
                average += price;
            }
            payoff = average / DATES - strike;
            if (payoff > 0.0) {
                bin = (int)(payoff / 5.0);
                if (bin >= BINS)
                    bin = BINS - 1;
                payoff_bins[bin]++;
                sum = sum + payoff;
                sum_sq = sum_sq + payoff * payoff;
            }
        }
    }

    double n = (double)BATCHES * PATHS, mean = sum / n;
    printf("value %.10g\n", exp(-rate * years) * mean);
    printf("standard error %.10g\n", sqrt((sum_sq / n - mean * mean) / n));
    printf("bins");
    for (bin = 0; bin < BINS; bin++) // expect: serial
        printf(" %ld", payoff_bins[bin]);
    printf("\n");
    return 0;
}
