/* equalizer.c - A long finite filter over a signal of floats, with restrict and size_t. */
#include "common.h"

static void filter(size_t length, const float *restrict signal, size_t taps,
                   const float *restrict response, float *restrict out)
{
    /* by hand: omp parallel for */
    for (size_t t = 0; t < length; t++) {
        float sample = 0.0f;
        /* by hand: omp simd reduction(+ : sample) */
        for (size_t k = 0; k < taps; k++)
            sample += response[k] * signal[t + k];
        out[t] = sample;
    }
}

int main(int argc, char **argv)
{
    const size_t length = argument(argc, argv, 1, 2000000), taps = argument(argc, argv, 2, 256);
    float *signal = random_floats(1, length + taps), *response = random_floats(2, taps);
    float *out = random_floats(3, length);

    const double start = now();
    filter(length, signal, taps, response, out);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, length, out[e]);
    free(signal);
    free(response);
    free(out);
    return 0;
}
