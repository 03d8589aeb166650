#include "driver/tune/speculation.h"

#include "driver/tune/genes.h"
#include "driver/verify/check.h"

static bool has_tested_pin(const Pins *pins)
{
    FOR_EACH(const Pin, pin, *pins)
        if (pin->is_tested)
            return true;
    return false;
}

static Variant *harsh_variant(const Lab *lab, const Pins *pins)
{
    Pins harsh = {0};
    FOR_EACH(const Pin, pin, *pins) {
        VEC_PUSH(lab->arena, harsh, *pin);
        Pin *copy = &VEC_LAST(harsh);
        if (!copy->is_tested)
            continue;
        copy->has_schedule = copy->has_min_work = true;
        copy->schedule = (Schedule){false, 1};
        copy->min_work = 0;
    }
    return translated_variant(lab->program, &harsh);
}

static bool check_once(Lab *lab, Variant *variant, const Run **failure)
{
    const bool is_done = variant && check_variant(lab, variant, failure);
    if (variant)
        workspace_discard(variant);
    return is_done;
}

bool check_speculations(Lab *lab, const Variant *variant, const Run **failure)
{
    *failure = NULL;
    return !has_tested_pin(&variant->pins) ||
           check_once(lab, harsh_variant(lab, &variant->pins), failure);
}

bool passes_speculation(Lab *lab, const LoopUse *use)
{
    if (!can_be_tested(use->site->loop))
        return false;
    Pin pin = tested_pin(use->file, use->site);
    Variant *variant = harsh_variant(lab, &(Pins){&pin, 1, 1});
    const Run *failure = NULL;
    if (!variant || !has_tested_pin(&variant->pins) || !check_once(lab, variant, &failure))
        return false;
    if (failure)
        lab_say(lab, "speculation on %s is rejected: %s", pin.site, describe_failure(lab, failure));
    else
        lab_say(lab, "speculation on %s gives the original's results", pin.site);
    return !failure;
}
