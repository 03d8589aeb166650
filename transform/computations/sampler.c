#include "transform/computations/sampler.h"

#include "transform/editable.h"

/* Setting up a row of states takes about as long as this many trials. A rejection loop sets one up
 * for each of its ever shorter batches. */
enum { LEAST_TRIALS = 512, LEAST_RETRIED_TRIALS = 2048, SLOW_CALL_WORK = 20 };

static bool has_lanes(const Site *site)
{
    FOR_EACH(const Option, option, site->options)
        if (option->lanes || option->kernel)
            return true;
    return false;
}

/* To fill an array from a generator that needs no division is as fast as memory already. */
static bool would_gain(const Site *site, const Sampler *sampler)
{
    const Sampling *sampling = sampler->sampling;
    if (!sampling->streams.count)
        return sampling->filter && sampler->is_fast && sampling->walks.count && !has_lanes(site);
    FOR_EACH(const TrialOutput, output, sampling->outputs)
        if (output->kind == OUTPUT_SUM || output->kind == OUTPUT_TALLY)
            return true;
    FOR_EACH(const Stream *const, stream, sampling->streams)
        if ((*stream)->base || (*stream)->modulus & ((*stream)->modulus - 1))
            return sampling->outputs.count;
    return sampling->has_slow_calls;
}

static int64_t work_of_trial(const Sampling *sampling)
{
    int64_t work = 1;
    FOR_EACH(Quantity *const, quantity, sampling->trial.graph.all)
        if ((*quantity)->is_needed && (*quantity)->varies)
            work += (*quantity)->kind == QUANTITY_CALL ? SLOW_CALL_WORK : 1;
    return work;
}

static bool is_plainly_short(const Trial *trial, int64_t least_count)
{
    return is_natural(trial->start) && is_natural(trial->bound) &&
           trial->bound->bits < trial->start->bits + (uint64_t)least_count * trial->step->bits;
}

static const char *summarize(Arena *arena, const Sampling *sampling)
{
    Text text = text_new(arena);
    FOR_EACH(const Stream *const, each, sampling->streams) {
        const Stream *stream = *each;
        text_separate(&text, "; ");
        text_format(&text, "'%s' is a congruential generator%s, drawn from %d time%s in each trial",
                    stream->state->text, stream->base ? " in split doubles" : "", stream->draws,
                    stream->draws == 1 ? "" : "s");
    }
    if (sampling->trial.retry.is_accepted)
        text_add(&text, "; each round of its rejection loop is a trial");
    if (sampling->filter) {
        text_separate(&text, "; ");
        text_add(&text, "rejected trials are dropped before the math calls");
    }
    return text.bytes;
}

static const char *why_not_here(Analysis *analysis, Site *site, const Sampling *sampling)
{
    if (analysis->hazards.float_environment)
        return "the program uses the floating-point environment";
    FOR_EACH(Quantity *const, quantity, sampling->trial.graph.all)
        if ((*quantity)->kind == QUANTITY_CALL && analysis->hazards.errno_mention)
            return "its math calls may set errno, which the program uses";
    if (analysis->hazards.errno_read && site->loop->body->math_call.node)
        return "its math calls may set errno, which the program reads";
    const char *refusal = locate_site(analysis, site);
    return refusal ? refusal : site->why_no_copy;
}

void offer_sampler(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    if (!is_sought(sites, COMPUTATION_MONTE_CARLO) || loop->body->obstacle ||
        loop->body->premises.count || loop->assertions.count || nest_is_left_alone(loop) ||
        (is_parallel(loop->proof) && !loop->body->math_call.node))
        return;
    const Sampling *sampling = find_sampling(analysis, loop, &site->why_no_sampler);
    if (!sampling)
        return;
    const bool is_fast = analysis->options.may_reorder_floats;
    const int least_count = sampling->trial.retry.is_accepted ? LEAST_RETRIED_TRIALS : LEAST_TRIALS;
    Sampler *sampler = ARENA_NEW(analysis->arena, Sampler);
    *sampler = (Sampler){sampling, summarize(analysis->arena, sampling), site->number,
                         .least_count = sites->min_work ? least_count : 1, .is_fast = is_fast};
    if (is_fast || !sampling->sums_floats)
        sampler->threaded_count = 1 + sites->min_work * 4 / work_of_trial(sampling);
    if (!would_gain(site, sampler) || is_plainly_short(&sampling->trial, sampler->least_count))
        return;
    site->why_no_sampler = why_not_here(analysis, site, sampling);
    if (site->why_no_sampler)
        return;
    recognize(sites, site, (Recognition){COMPUTATION_MONTE_CARLO, .summary = sampler->summary});
    VEC_PUSH(analysis->arena, site->options,
             (Option){OPTION_SAMPLER, .guard = guard_new(analysis->unit), .sampler = sampler,
                      .computation = COMPUTATION_MONTE_CARLO});
}
