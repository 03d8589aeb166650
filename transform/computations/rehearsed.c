#include "transform/computations/rehearsed.h"

#include "analysis/rehearsal/butterfly.h"
#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/overhead.h"
#include "transform/pin.h"

enum {
    LEAST_TRIPS = 16, /* a rehearsal takes as long as several iterations */
    WORK_PER_TOUCH = 3,
};

/* The inner loops of a transform look uneven, but are the same in every iteration. Columns that
 * were dealt out one by one would also share their cache lines. */
static void share_evenly(const Loop *loop, Option *option)
{
    if (option->schedule.is_dynamic && !(loop->pin && loop->pin->has_schedule))
        option->schedule = (Schedule){0};
}

static const char *prepare(const Sites *sites, Site *site, Option *option)
{
    const Loop *loop = site->loop;
    const char *refusal =
        loop->why_left_alone ? loop->why_left_alone : locate_site(sites->analysis, site);
    if (!refusal)
        refusal = prepare_plain_threads(sites, site, option);
    if (refusal)
        return refusal;
    const Trips trips = count_trips(sites->analysis->arena, loop->body->range);
    const Margin many = {.work = {trips.scale, trips.symbolic != NULL, {trips.symbolic}},
                         .cost = {.unit = LEAST_TRIPS}};
    if (sites->min_work && !demand_margin(option, many))
        return "it has too few iterations to pay for a rehearsal";
    Region *region = arena_copy(sites->analysis->arena, option->region, sizeof *region);
    region->rehearsal = (Rehearsal){loop->rehearsed->skeleton, loop->body->range, site->number,
                                    (double)sites->min_work / WORK_PER_TOUCH};
    option->region = region;
    share_evenly(loop, option);
    guard_simplify(&option->guard);
    return NULL;
}

static void label_threads(const Sites *sites, Site *site)
{
    FOR_EACH(Option, option, site->options)
        if (option_uses_threads(option) && !option->computation) {
            option->computation = COMPUTATION_FFT;
            share_evenly(site->loop, option);
        }
    recognize(sites, site, (Recognition){COMPUTATION_FFT, .why_not = site->why_no_threads});
}

void offer_rehearsed(const Sites *sites, Site *site)
{
    const Proof *proof = site->loop->rehearsed;
    if (!is_sought(sites, COMPUTATION_FFT))
        return;
    if (is_parallel(site->loop->proof) && holds_fast_transform(site->loop))
        label_threads(sites, site);
    if (!proof)
        return;
    Option option = {.kind = OPTION_THREADS, .proof = proof, .computation = COMPUTATION_FFT};
    const char *why_not = proof->reason ? proof->reason : prepare(sites, site, &option);
    recognize(sites, site, (Recognition){COMPUTATION_FFT, .why_not = why_not});
    if (!why_not)
        VEC_PUSH(sites->analysis->arena, site->options, option);
}
