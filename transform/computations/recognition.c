#include "transform/computations/recognition.h"

#include "transform/site.h"

bool is_sought(const Sites *sites, Computation computation)
{
    return sites->sought.has[computation];
}

void recognize(const Sites *sites, Site *site, Recognition recognition)
{
    if (!is_sought(sites, recognition.computation) || is_recognized(site, recognition.computation))
        return;
    if (!recognition.summary)
        recognition.summary = computation_rule(recognition.computation)->message;
    VEC_PUSH(sites->analysis->arena, site->recognitions, recognition);
}

bool is_recognized(const Site *site, Computation computation)
{
    FOR_EACH(const Recognition, recognition, site->recognitions)
        if (recognition->computation == computation)
            return true;
    return false;
}
