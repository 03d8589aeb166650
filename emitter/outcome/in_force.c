#include "emitter/outcome/in_force.h"

#include "emitter/blocking/blocking.h"
#include "emitter/fusion.h"
#include "emitter/region/disturbance.h"

const Site *restructured_by(const Plan *plan, const Site *site)
{
    const Fusion *fusion = plan->choices[site->number].fusion;
    if (fusion)
        return fusion->members.items[0];
    const Site *outer = plan->choices[site->number].restructured_by;
    return outer && recipe_in_force(plan, outer) ? outer : NULL;
}

const Option *restructuring_of(const Plan *plan, const Site *site)
{
    const Fusion *fusion = plan->choices[site->number].fusion;
    if (fusion)
        return site->parent == fusion->members.items[0]->parent ? &fusion->option : NULL;
    return recipe_in_force(plan, site) ? &site->restructured : NULL;
}

Assertions assertions_used(const Plan *plan, const Site *site)
{
    const Option *option = plan->choices[site->number].option;
    const Recipe *recipe = recipe_in_force(plan, site);
    const Blocking *blocking = blocking_in_force(plan, site);
    if (blocking && blocking->stencil->assertions.count)
        return blocking->stencil->assertions;
    if (recipe && recipe->nest->assertions.count)
        return recipe->nest->assertions;
    FOR_EACH(const Assertion *, assertion, site->loop->assertions)
        if ((*assertion)->kind == ASSERT_SERIAL)
            return (Assertions){assertion, 1, 1};
    return (option->proof ? option->proof : site->loop->proof)->assertions;
}
