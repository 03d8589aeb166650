#include "transform/restructure/offer.h"

#include "transform/directives.h"
#include "transform/editable.h"
#include "transform/overhead.h"

/* Threads alone are no reason to rewrite a loop that can have them as it stands. */
static const double LEAST_GAIN_BESIDE_THREADS = 1.15;

static bool has_threads(const Site *site)
{
    FOR_EACH(const Option, option, site->options)
        if (option->kind == OPTION_THREADS)
            return true;
    return false;
}

static bool has_kernel(const Site *site)
{
    FOR_EACH(const Option, option, site->options)
        if (option->kind == OPTION_KERNEL || option->sampler)
            return true;
    return false;
}

/* An expert's kernel is taken to beat any order of the user's statements. */
static bool meets_kernel(const Sites *sites, const Site *site)
{
    for (const Site *outer = site; outer; outer = outer->parent)
        if (has_kernel(outer))
            return true;
    for (size_t number = site->number + 1; number < site_end(sites, site); number++)
        if (has_kernel(sites->all.items[number]))
            return true;
    return false;
}

/* Then it will as a rule run on one core, and should be tuned for that. */
static bool is_inside_threads(const Site *site)
{
    for (const Site *outer = site->parent; outer; outer = outer->parent)
        if (has_threads(outer))
            return true;
    return false;
}

void offer_restructuring(const Sites *sites, Site *site)
{
    Analysis *analysis = sites->analysis;
    const Loop *loop = site->loop;
    if (!sites->restructuring->moves || loop->body->obstacle || loop->why_left_alone ||
        meets_kernel(sites, site))
        return;
    const Recipe *recipe =
        find_recipe(analysis, loop, sites->restructuring,
                    !is_inside_threads(site) && !why_no_threads_in(analysis, loop),
                    sites->min_work > 0, &site->why_not_restructured);
    if (!recipe || (recipe->gain < LEAST_GAIN_BESIDE_THREADS && has_threads(site) &&
                    !sites->restructuring->is_forced))
        return;
    const char *refusal = locate_site(analysis, site);
    if (!refusal)
        refusal = site->why_no_copy ? site->why_no_copy : why_no_loop_pragmas(analysis->unit);
    Option option = {OPTION_RESTRUCTURED, .guard = guard_copy(&recipe->guard),
                     .threshold = recipe->threshold, .recipe = recipe};
    if (!refusal && !sites->restructuring->is_forced)
        refusal = weigh_overhead(sites, site, &option);
    site->why_not_restructured = refusal;
    if (!refusal)
        site->restructured = option;
}
