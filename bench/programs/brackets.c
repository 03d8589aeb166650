/* brackets.c - The cheapest bracketing of a chain of products: dynamic programming on intervals. */
#include "common.h"

#include <limits.h>

enum { FACTORS = 1300 };

static int extent[FACTORS + 1];
static int cheapest[FACTORS][FACTORS];

static void plan(void)
{
    for (int span = 1; span < FACTORS; span++)
        /* by hand: omp parallel for */
        for (int first = 0; first < FACTORS - span; first++) {
            const int last = first + span;
            int best = INT_MAX;
            for (int cut = first; cut < last; cut++) {
                const int price = cheapest[first][cut] + cheapest[cut + 1][last] +
                                  extent[first] * extent[cut + 1] * extent[last + 1];
                if (price < best)
                    best = price;
            }
            cheapest[first][last] = best;
        }
}

int main(void)
{
    for (int i = 0; i <= FACTORS; i++)
        extent[i] = 5 + (int)(60 * noise(1, i));

    const double start = now();
    plan();
    print_seconds_since(start);

    PRINT_GRID_CHECKSUM(r, FACTORS, c, FACTORS, cheapest[r][c]);
    return 0;
}
