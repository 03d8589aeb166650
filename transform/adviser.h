/* adviser.h - Lets a model of the machine settle what is only a matter of speed.
 * Models belong to the emitter, so they are asked through callbacks. No answer can make an option
 * legal: each only takes the place of a rule of thumb, whose own answer is `usual`. */
#ifndef TRANSFORM_ADVISER_H
#define TRANSFORM_ADVISER_H

#include "transform/device/variant.h"
#include "transform/site.h"

typedef struct Model Model;

struct Adviser {
    const Model *model; /* also the fitness of the search; or NULL */

    /* The operations, as estimate_work() counts them, from which the option's threads or device
     * pay. 0 if they always do. */
    double (*least_work)(const Sites *sites, const Site *site, const Option *option, double usual);

    /* One of those that have a bit in `legal`. NULL leaves it to the rule. */
    DeviceVariant (*variant)(const Sites *sites, const Site *site, unsigned legal,
                             DeviceVariant usual);
};

/* A least work that the user or a plan has set is obeyed. */
static inline double advised_work(const Sites *sites, const Site *site, const Option *option,
                                  double usual)
{
    return sites->adviser && sites->min_work == DEFAULT_MIN_WORK
               ? sites->adviser->least_work(sites, site, option, usual)
               : usual;
}

static inline DeviceVariant advised_variant(const Sites *sites, const Site *site, unsigned legal,
                                            DeviceVariant usual)
{
    return sites->adviser && sites->adviser->variant
               ? sites->adviser->variant(sites, site, legal, usual)
               : usual;
}

#endif
