/* tiny-product.c - A chain of millions of products of 4 x 4 matrices, whose size is an argument. */
#include "common.h"

void compose(int n, const double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i * n + j] = 0;
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
        }
}

int main(int argc, char **argv)
{
    const int n = argument(argc, argv, 1, 4), steps = argument(argc, argv, 2, 2500000);
    const size_t count = (size_t)n * n;
    double *state = random_doubles(1, count), *other = random_doubles(2, count);
    double *move = allocate(count, sizeof *move);
    /* Rows sum to 1, so the state stays bounded, and it mixes too slowly to settle. */
    for (int i = 0; i < n; i++) {
        move[i * n + i] += 1 - 1e-7;
        move[i * n + (i + 1) % n] += 1e-7;
    }

    const double start = now();
    for (int step = 0; step < steps; step++) {
        compose(n, state, move, other);
        compose(n, other, move, state);
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, state[e]);
    free(state);
    free(other);
    free(move);
    return 0;
}
