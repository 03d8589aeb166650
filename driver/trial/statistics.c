#include "driver/trial/statistics.h"

#include <math.h>
#include <stdlib.h>

/* Even steady timings shift this much with the place of the code in memory. */
static const double LEAST_NOISE = 0.02;

static int compare_values(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double share)
{
    const double place = share * (double)(count - 1);
    const double below = sorted[(size_t)floor(place)], above = sorted[(size_t)ceil(place)];
    return below + (above - below) * (place - floor(place));
}

Summary summarize(Arena *arena, const Sample *sample)
{
    const size_t count = sample->count;
    double *sorted = arena_copy(arena, sample->items, count * sizeof(double));
    qsort(sorted, count, sizeof(double), compare_values);
    return (Summary){sorted[0], quantile(sorted, count, 0.25), quantile(sorted, count, 0.5),
                     quantile(sorted, count, 0.75), sorted[count - 1]};
}

Summary summarize_gain(Arena *arena, const Sample *slow, const Sample *fast)
{
    Sample ratios = {0};
    for (size_t i = 0; i < slow->count; i++)
        VEC_PUSH(arena, ratios, slow->items[i] / fast->items[i]);
    return summarize(arena, &ratios);
}

bool beats_noise(Summary gain)
{
    return gain.lower_quartile > 1 + LEAST_NOISE &&
           gain.median - 1 > gain.upper_quartile - gain.lower_quartile;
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
