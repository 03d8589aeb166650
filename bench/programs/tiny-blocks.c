/* tiny-blocks.c - Mixes sound in blocks of some thousand samples: each call takes about as long as
 * waking a thread does. */
#include "common.h"

void mix(size_t channels, size_t frames, const float *tracks, const float *gain, float *bus)
{
    for (size_t f = 0; f < frames; f++)
        bus[f] *= 0.5f;
    for (size_t c = 0; c < channels; c++)
        for (size_t f = 0; f < frames; f++)
            bus[f] += gain[c] * tracks[c * frames + f];
}

int main(int argc, char **argv)
{
    const size_t channels = argument(argc, argv, 1, 8), frames = argument(argc, argv, 2, 2048);
    const int blocks = argument(argc, argv, 3, 250000);
    float *tracks = random_floats(1, channels * frames), *gain = random_floats(2, channels);
    float *bus = random_floats(3, frames);
    double heard = 0;

    const double start = now();
    for (int block = 0; block < blocks; block++) {
        gain[block % channels] = (float)noise(4, block);
        mix(channels, frames, tracks, gain, bus);
        heard += bus[block % frames];
    }
    print_seconds_since(start);

    printf("heard %.17g\n", heard);
    PRINT_CHECKSUM(e, frames, bus[e]);
    free(tracks);
    free(gain);
    free(bus);
    return 0;
}
