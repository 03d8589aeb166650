#include "driver/trial/statistics.h"

#include <math.h>
#include <stdlib.h>

/* Even steady timings shift this much with the place of the code in memory. */
static const double LEAST_NOISE = 0.02;

static const double RISK = 0.05;

static int compare_values(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The sign test, which assumes nothing of the noise: each value falls below the true median as a
 * coin falls heads. Gives the most heads that are still, with all fewer, rarer than the risk. */
static size_t sure_rank(size_t count)
{
    double exactly = pow(0.5, (double)count), at_most = exactly;
    for (size_t heads = 0;; heads++) {
        exactly *= (double)(count - heads) / (double)(heads + 1);
        at_most += exactly;
        if (at_most > RISK || heads + 1 >= count / 2)
            return heads;
    }
}

Summary summarize(Arena *arena, const Sample *sample)
{
    const size_t count = sample->count;
    double *sorted = arena_copy(arena, sample->items, count * sizeof(double));
    qsort(sorted, count, sizeof(double), compare_values);
    return (Summary){sorted[0], (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                     sorted[count - 1], sorted[sure_rank(count)]};
}

Summary summarize_gain(Arena *arena, const Sample *slow, const Sample *fast)
{
    Sample ratios = {0};
    for (size_t i = 0; i < slow->count; i++)
        VEC_PUSH(arena, ratios, slow->items[i] / fast->items[i]);
    return summarize(arena, &ratios);
}

bool is_worth_having(Summary gain)
{
    return gain.median > 1 + LEAST_NOISE;
}

bool beats_noise(Summary gain)
{
    return is_worth_having(gain) && gain.sure > 1;
}

Scaling fit_scaling(const Sample *threads, const Sample *seconds)
{
    /* Each timing asks that serial * u + parallel * v be 1. */
    double u_sum = 0, v_sum = 0, uu = 0, uv = 0, vv = 0;
    for (size_t i = 0; i < threads->count; i++) {
        const double u = 1 / seconds->items[i], v = u / threads->items[i];
        u_sum += u;
        v_sum += v;
        uu += u * u;
        uv += u * v;
        vv += v * v;
    }
    const double determinant = uu * vv - uv * uv;
    const Scaling fit = {(u_sum * vv - v_sum * uv) / determinant,
                         (v_sum * uu - u_sum * uv) / determinant};
    return fit.serial < 0     ? (Scaling){0, v_sum / vv}
           : fit.parallel < 0 ? (Scaling){u_sum / uu, 0}
                              : fit;
}
