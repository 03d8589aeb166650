// also-build: -DSHOW_SCRATCH
/* Nothing reads the scratch arrays after their loops, unless SHOW_SCRATCH is defined. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 50000 };
static double shared_scratch[4], out[N];

static void spread(int i)
{
    for (int k = 0; k < 4; k++)
        shared_scratch[k] = i * 0.5 + k;
}

static void with_global(void)
{
    for (int i = 0; i < N; i++) { // expect: parallel
        spread(i);
        out[i] = shared_scratch[0] * shared_scratch[3];
    }
}

static void with_local(void)
{
    double scratch[4] = {0};
    for (int i = 0; i < N; i++) { // expect: parallel
        for (int k = 0; k < 4; k++)
            scratch[k] = out[i] + k;
        out[i] = scratch[1] - scratch[2] * 0.5;
    }
#ifdef SHOW_SCRATCH
    printf("%f\n", scratch[2]);
#endif
}

static void through_a_pointer(void)
{
    double *scratch = malloc(4 * sizeof *scratch);
    for (int i = 0; i < N; i++) { // expect: parallel
        for (int k = 0; k < 4; k++)
            scratch[k] = out[i] + k * i;
        out[i] = scratch[1] - scratch[2] * 0.25;
    }
#ifdef SHOW_SCRATCH
    printf("%f\n", scratch[3]);
#endif
    free(scratch);
}

static double kept[4], factor;

static void refill(int i)
{
    for (int k = 0; k < 4; k++)
        kept[k] = i * k;
}

/* With SHOW_SCRATCH, the second loop reads what the first has left. */
static void with_a_later_loop(void)
{
    for (int i = 0; i < N; i++) { // expect: parallel
        refill(i);
        factor = i + 1;
        out[i] += kept[1] / factor;
    }
    puts("between");
    for (int i = 0; i < N; i++) {
#ifndef SHOW_SCRATCH
        refill(2 * i);
        factor = 3;
#endif
        out[i] += kept[3] / factor + factor;
    }
}

int main(void)
{
    with_global();
    with_local();
    through_a_pointer();
    with_a_later_loop();
#ifdef SHOW_SCRATCH
    printf("%f\n", shared_scratch[2]);
#endif
    printf("%f\n", out[N - 1]);
    return 0;
}
