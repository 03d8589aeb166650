/* Where a random walker ends up: squaring a Markov chain's matrix doubles the length of a walk. */
#include <stdio.h>
#include <string.h>

#define STATES 600

static double chance[STATES][STATES], squared[STATES][STATES];

/* The walker prefers states that are near, and states with high numbers. */
static void fill(void)
{
    for (int from = 0; from < STATES; from++) {
        double total = 0;
        for (int to = 0; to < STATES; to++) {
            chance[from][to] = (1.0 + to) / (1.0 + (to - from) * (to - from));
            total += chance[from][to];
        }
        for (int to = 0; to < STATES; to++)
            chance[from][to] /= total;
    }
}

static void square(void)
{
    for (int from = 0; from < STATES; from++) {
        for (int to = 0; to < STATES; to++) {
            squared[from][to] = 0;
            for (int via = 0; via < STATES; via++)
                squared[from][to] += chance[from][via] * chance[via][to];
        }
    }
    memcpy(chance, squared, sizeof chance);
}

int main(void)
{
    fill();
    for (int steps = 2; steps <= 64; steps *= 2) {
        square();
        printf("from first to last in %2d steps: %.12e\n", steps, chance[0][STATES - 1]);
    }
    return 0;
}
