/* Each row fills all of the scratch that it reads, in an order that no proof follows. */
#include <stdio.h>
#define ROWS 200
#define WIDTH 16

static double table[ROWS][WIDTH], shared_scratch[WIDTH];
static int order[WIDTH];

static void with_static_scratch(void)
{
#pragma c2omp private(shared_scratch)
    for (int i = 0; i < ROWS; i++) { /* expect: asserted */
        for (int j = 0; j < WIDTH; j++)
            shared_scratch[order[j]] = table[i][j] + i;
        for (int j = 0; j < WIDTH; j++)
            table[i][j] = shared_scratch[j] * (j + 1);
    }
}

static void with_local_scratch(void)
{
    double work[WIDTH], last = 0;
#pragma c2omp private(work, last)
    for (int i = 0; i < ROWS; i++) { /* expect: asserted */
        for (int j = 0; j < WIDTH; j++) {
            work[order[j]] = table[i][j];
            if (order[j] == 0)
                last = table[i][j];
        }
        for (int j = 0; j < WIDTH; j++)
            table[i][j] = work[j] - last;
    }
}

int main(void)
{
    for (int j = 0; j < WIDTH; j++)
        order[j] = (5 * j + 3) % WIDTH;
    with_static_scratch();
    with_local_scratch();
    for (int i = 0; i < ROWS; i += 9)
        printf("%g\n", table[i][i % WIDTH]);
    return 0;
}
