#include "driver/verify/sweep.h"

#include "driver/verify/check.h"

#include <math.h>

enum { SECONDS_PER_HOUR = 3600, PROJECTED_DOUBLINGS = 3 };

typedef struct {
    Lab *lab;
    double serial_seconds;
    Sample threads, seconds; /* as measured, in rising order */
} ThreadSweep;

typedef struct {
    double seconds; /* infinite if there is no telling */
    bool is_projected;
} Estimate;

static Estimate estimate(const ThreadSweep *sweep, int cores)
{
    for (size_t i = 0; i < sweep->threads.count; i++)
        if ((int)sweep->threads.items[i] == cores)
            return (Estimate){sweep->seconds.items[i], false};
    if (sweep->threads.count < 2)
        return (Estimate){INFINITY, true};
    const Scaling scaling = fit_scaling(&sweep->threads, &sweep->seconds);
    return (Estimate){scaling.serial + scaling.parallel / cores, true};
}

static bool is_offered(const Offers *offers, int cores)
{
    FOR_EACH(const Offer, offer, *offers)
        if (offer->cores == cores)
            return true;
    return false;
}

static bool measure(ThreadSweep *sweep, Variant *variant, const Offers *offers, const Run **failure)
{
    Lab *lab = sweep->lab;
    const int most = lab->threads < lab->cores ? lab->threads : lab->cores;
    VEC(Contestant) contestants = {0};
    VEC_PUSH(lab->arena, contestants, (Contestant){.variant = lab->original});
    for (int count = 1; count <= most; count++)
        if (!(count & (count - 1)) || count == most || is_offered(offers, count))
            VEC_PUSH(lab->arena, contestants, (Contestant){variant, .threads = count});
    if (!time_in_turns(lab, contestants.items, contestants.count))
        return false;
    FOR_EACH(const Contestant, contestant, contestants) {
        *failure = *failure ? *failure : contestant->failure;
        const double median = summarize(lab->arena, &contestant->seconds).median;
        if (!contestant->threads) {
            sweep->serial_seconds = median;
            continue;
        }
        VEC_PUSH(lab->arena, sweep->threads, contestant->threads);
        VEC_PUSH(lab->arena, sweep->seconds, median);
    }
    return true;
}

/* Without a table of prices, the sizes are those measured and a few more, at no price. */
static Offers usual_sizes(const ThreadSweep *sweep)
{
    Offers sizes = {0};
    int most = 1;
    FOR_EACH(const double, count, sweep->threads) {
        most = (int)*count;
        VEC_PUSH(sweep->lab->arena, sizes, (Offer){.cores = most});
    }
    for (int doublings = 1; doublings <= PROJECTED_DOUBLINGS; doublings++)
        VEC_PUSH(sweep->lab->arena, sizes, (Offer){.cores = most << doublings});
    return sizes;
}

static double cost_of_run(const Offer *offer, Estimate time)
{
    return offer->hourly_price * time.seconds / SECONDS_PER_HOUR;
}

static void say_table(const ThreadSweep *sweep, const Offers *offers, bool has_prices)
{
    Lab *lab = sweep->lab;
    lab_say(lab, has_prices ? "\nmachine           cores     seconds  speed-up  cost of a run"
                            : "\nthreads     seconds  speed-up");
    FOR_EACH(const Offer, offer, *offers) {
        const Estimate time = estimate(sweep, offer->cores);
        const char *size = has_prices
                               ? format_string(lab->arena, "%-16s %6d", offer->name, offer->cores)
                               : format_string(lab->arena, "%7d", offer->cores);
        if (isinf(time.seconds))
            lab_say(lab, "%s  unknown: one core gives no ground for a projection", size);
        else
            lab_say(lab, "%s %11.4g %9.2f%s%s", size, time.seconds,
                    sweep->serial_seconds / time.seconds,
                    has_prices ? format_string(lab->arena, " %14.3g", cost_of_run(offer, time))
                               : "",
                    time.is_projected ? "  projected" : "");
    }
}

static void say_cheapest(const ThreadSweep *sweep, const Offers *offers)
{
    Lab *lab = sweep->lab;
    const double deadline = lab->options->deadline;
    const Offer *best = NULL;
    double least_cost = INFINITY;
    FOR_EACH(const Offer, offer, *offers) {
        const Estimate time = estimate(sweep, offer->cores);
        const double cost = cost_of_run(offer, time);
        if (isfinite(time.seconds) && (deadline == 0 || time.seconds <= deadline) &&
            (!best || cost < least_cost || (cost == least_cost && offer->cores < best->cores))) {
            best = offer;
            least_cost = cost;
        }
    }
    const char *within = deadline > 0 ? format_string(lab->arena, " within %g s", deadline) : "";
    const char *mark = best && estimate(sweep, best->cores).is_projected ? " (projected)" : "";
    if (!best)
        lab_say(lab, "none of these is known to finish%s", within);
    else if (best->name)
        lab_say(lab, "cheapest%s: %s, at %.3g a run%s", within, best->name, least_cost, mark);
    else
        lab_say(lab, "fewest threads%s: %d%s", within, best->cores, mark);
}

static void keep_for_charts(const ThreadSweep *sweep, const Offers *sizes)
{
    Lab *lab = sweep->lab;
    lab->measurements.scaling_original = sweep->serial_seconds;
    FOR_EACH(const Offer, size, *sizes) {
        const Estimate time = estimate(sweep, size->cores);
        if (isfinite(time.seconds))
            VEC_PUSH(lab->arena, lab->measurements.scaling,
                     (ScalingPoint){size->cores, time.seconds, time.is_projected});
    }
}

bool sweep_threads(Lab *lab, Variant *variant, const Offers *offers, const Run **failure)
{
    ThreadSweep sweep = {.lab = lab};
    *failure = NULL;
    if (!measure(&sweep, variant, offers, failure))
        return false;
    if (*failure)
        return true;
    const Offers sizes = usual_sizes(&sweep);
    keep_for_charts(&sweep, &sizes);
    say_table(&sweep, &sizes, false);
    if (offers->count)
        say_table(&sweep, offers, true);
    if (offers->count || lab->options->deadline > 0)
        say_cheapest(&sweep, offers->count ? offers : &sizes);
    return true;
}
