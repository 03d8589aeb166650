#include "emitter/region/disturbance.h"

#include "analysis/expression.h"

/* `&row` would be the address of the pointer that hides the array. */
static bool checks_whole_variable(const Option *option)
{
    FOR_EACH(const Check, check, option->guard.checks)
        for (int side = 0; side < 2; side++) {
            const Footprint *footprint = &check->footprints[side];
            if (footprint->place && !footprint->first && !footprint->place->outer &&
                footprint->place->type && footprint->place->type->kind == TYPE_ARRAY)
                return true;
        }
    return false;
}

static bool is_renamed(const Site *site, const Option *option, const Symbol *variable,
                       Naming naming)
{
    return !option->sampler &&
           (naming == NAMING_MACRO || (naming == NAMING_SHADOW && checks_whole_variable(option))) &&
           count_mentions(site->loop->node, variable);
}

static bool holds(const Site *site, const Unit *unit, Span span)
{
    const Span whole = unit_span(unit, site->loop->node);
    return whole.begin <= span.begin && span.begin < whole.end;
}

static bool is_disturbed_by_loop(const Site *site, const Option *option, const Option *outer)
{
    const Region *region = outer->region;
    if (!region || outer->passes)
        return outer->passes;
    const Unit *unit = option->guard.unit;
    FOR_EACH(const WatchedUpdate, watched, region->watched)
        if (holds(site, unit, watched->bytes))
            return true;
    FOR_EACH(const Span, update, region->atomics)
        if (holds(site, unit, *update))
            return true;
    FOR_EACH(const Span, choice, region->choices)
        if (holds(site, unit, *choice))
            return true;
    FOR_EACH(const HousedCopy, storage, region->storage) {
        if (is_renamed(site, option, storage->variable, storage->naming))
            return true;
        FOR_EACH(const Span, span, storage->replaced)
            if (holds(site, unit, *span))
                return true;
    }
    return false;
}

bool is_disturbed(const Plan *plan, const Site *site, const Option *option)
{
    for (const Site *outer = site->parent; outer && option->kind != OPTION_SERIAL;
         outer = outer->parent)
        if (is_disturbed_by_loop(site, option, plan->choices[outer->number].option))
            return true;
    return false;
}

const Recipe *recipe_in_force(const Plan *plan, const Site *site)
{
    const Recipe *recipe = plan->choices[site->number].recipe;
    return recipe && !is_disturbed(plan, site, &site->restructured) ? recipe : NULL;
}
