#include "driver/calibrate/score.h"

#include "driver/trial/statistics.h"

#include <math.h>

Score score_predictions(const Timings *timings, const double *seconds)
{
    Arena scratch = {0};
    Score score = {0};
    Sample errors = {0};
    size_t contests = 0;
    for (size_t first = 0, end = 0; first < timings->count; first = end, contests++) {
        end = contest_end(timings, first);
        size_t picked = first;
        double best = INFINITY;
        for (size_t i = first; i < end; i++) {
            const double measured = timings->items[i].seconds, miss = seconds[i] - measured;
            VEC_PUSH(&scratch, errors, fabs(miss) / measured);
            score.mean_error += VEC_LAST(errors) / (double)timings->count;
            score.rmse += miss * miss / (double)timings->count;
            picked = seconds[i] < seconds[picked] ? i : picked;
            best = fmin(best, measured);
        }
        score.regret += timings->items[picked].seconds / best;
        score.worst_regret = fmax(score.worst_regret, timings->items[picked].seconds / best);
    }
    score.rmse = sqrt(score.rmse);
    score.regret /= (double)(contests ? contests : 1);
    score.median_error = summarize(&scratch, &errors).median;
    arena_free(&scratch);
    return score;
}

typedef struct {
    Text *out;
    const Model *models;
    double seconds_per_operation; /* of the analytic model */
} Judge;

/* The one number that the analytic model learns. */
static double fit_analytic(Arena *arena, const Timings *training)
{
    Sample ratios = {0};
    FOR_EACH(const Timing, timing, *training)
        VEC_PUSH(arena, ratios, timing->seconds / timing->analytic);
    return summarize(arena, &ratios).median;
}

static Score score_model(const Judge *judge, ModelKind kind, const Timings *timings)
{
    Arena scratch = {0};
    double *seconds = kind == MODEL_ANALYTIC
                          ? ARENA_ARRAY(&scratch, double, timings->count)
                          : predict_timings(&scratch, &judge->models[kind], timings);
    for (size_t i = 0; kind == MODEL_ANALYTIC && i < timings->count; i++)
        seconds[i] = timings->items[i].analytic * judge->seconds_per_operation;
    const Score score = score_predictions(timings, seconds);
    arena_free(&scratch);
    return score;
}

/* Gives the winner. In a tie that is the simpler model. */
static ModelKind add_table(const Judge *judge, const char *title, const Timings *timings)
{
    size_t contests = 0, covered = 0;
    for (size_t i = 0; i < timings->count; i = contest_end(timings, i))
        contests++;
    FOR_EACH(const Timing, timing, *timings)
        covered += model_covers(&judge->models[MODEL_NETWORK], &timing->features);
    text_format(judge->out,
                "\n%s: %zu samples in %zu choices, %.0f%% within the range of training\n"
                "model        RMSE (ms)  mean error  median error  mean regret  worst regret\n",
                title, timings->count, contests, 100.0 * (double)covered / (double)timings->count);
    ModelKind winner = MODEL_NETWORK;
    double least_regret = INFINITY;
    for (ModelKind kind = 0; kind < MODEL_KIND_COUNT; kind++) {
        const Score score = score_model(judge, kind, timings);
        text_format(judge->out, "%-12s", model_kind_name(kind));
        if (kind == MODEL_ANALYTIC && judge->models[kind].is_for_device) /* it only chooses */
            text_format(judge->out, "%10s%12s%14s", "-", "-", "-");
        else
            text_format(judge->out, "%10.3f%11.1f%%%13.1f%%", 1e3 * score.rmse,
                        100 * score.mean_error, 100 * score.median_error);
        text_format(judge->out, "%13.3f%14.2f\n", score.regret, score.worst_regret);
        winner = score.regret <= least_regret ? kind : winner;
        least_regret = fmin(least_regret, score.regret);
    }
    return winner;
}

static void add_families(const Judge *judge, const Timings *held_out)
{
    text_add(judge->out,
             "\nfamily       median error of the network  regret: network  linear  analytic\n");
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        Arena scratch = {0};
        Timings own = {0};
        FOR_EACH(const Timing, timing, *held_out)
            if (timing->family == family)
                VEC_PUSH(&scratch, own, *timing);
        if (own.count) {
            const Score network = score_model(judge, MODEL_NETWORK, &own);
            text_format(judge->out, "%-12s%27.1f%%%17.3f%8.3f%10.3f\n", family_name(family),
                        100 * network.median_error, network.regret,
                        score_model(judge, MODEL_LINEAR, &own).regret,
                        score_model(judge, MODEL_ANALYTIC, &own).regret);
        }
        arena_free(&scratch);
    }
}

ModelKind compare_models(Text *out, const Model *models, const Split *split)
{
    const Judge judge = {out, models, fit_analytic(out->arena, &split->training)};
    ModelKind winner = MODEL_ANALYTIC;
    text_format(out, "Trained on %zu samples, and validated on %zu.\n", split->training.count,
                split->validation.count);
    if (split->test.count)
        winner = add_table(&judge, "Other kernels of the same families", &split->test);
    if (split->held_out.count) {
        winner = add_table(&judge, "Families held out", &split->held_out);
        add_families(&judge, &split->held_out);
    }
    if (winner == MODEL_NETWORK)
        text_add(out, "\nThe network has the least regret, and is kept.\n");
    else
        text_format(out, "\nThe network does not beat the %s model, which is kept instead.\n",
                    model_kind_name(winner));
    return winner;
}
