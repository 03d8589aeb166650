#include "driver/plan/replay.h"

#include "emitter/blocking/blocking.h"
#include "transform/device/offload.h"

#include <string.h>

/* Plans travel with their files, so either path may have more folders before it. */
static bool names_file(const Pin *pin, const Translation *file)
{
    if (!pin->file || !file->is_translated)
        return false;
    Arena *arena = file->program->context->arena;
    const char *saved = format_string(arena, "/%s", pin->file),
               *given = format_string(arena, "/%s", file->source->path);
    return ends_with(saved, given) || ends_with(given, saved);
}

/* NULL if the file goes by another name today, as when it is standard input. */
static const Translation *file_of_pin(const Program *program, const Pin *pin)
{
    const Translation *found = NULL;
    FOR_EACH(const Translation, file, program->translations)
        if (names_file(pin, file) && (!found || strcmp(pin->file, file->source->path) == 0))
            found = file;
    return found;
}

static void report_stale(const Program *program, const Pin *pin, const char *reason)
{
    program->plan->stale_count++;
    diag_warning(&program->context->diags, pin->span, "the plan's entry for %s is skipped: %s",
                 pin->site, reason);
}

typedef struct {
    Analysis *analysis;
    Loop *loop;
} Found;

static bool fits(const Analysis *analysis, const Loop *loop, const Pin *pin)
{
    return !loop->pin && (!pin->fingerprint ||
                          loop_fingerprint(analysis, loop, pin->is_tested) == pin->fingerprint);
}

/* Gives the reason if there is no such loop. */
static const char *find_loop(const Program *program, const Pin *pin, Found *found)
{
    const Translation *named = file_of_pin(program, pin);
    const size_t name_length = strcspn(pin->site, ":") + 1;
    const char *reason = "there is no such loop";
    int moved_count = 0;
    FOR_EACH(const Translation, file, program->translations) {
        if (!file->is_translated || (named && file != named))
            continue;
        FOR_EACH(Loop *const, loop, file->analysis->loops) {
            if (strncmp((*loop)->id, pin->site, name_length) != 0)
                continue;
            const bool has_id = strcmp((*loop)->id, pin->site) == 0;
            if (has_id)
                reason = (*loop)->pin     ? "its loop has an entry already"
                         : pin->is_tested ? "the loop, or what it calls, has changed since the test"
                                          : "the loop has changed";
            if ((!has_id && !pin->fingerprint) || !fits(file->analysis, *loop, pin))
                continue;
            *found = (Found){file->analysis, *loop};
            if (has_id)
                return NULL;
            moved_count++;
        }
    }
    return moved_count == 1 && !pin->is_tested ? NULL : reason;
}

static void place_pin(const Program *program, const Pin *pin)
{
    Found found = {0};
    const char *reason = find_loop(program, pin, &found);
    if (!reason && pin->is_tested && found.loop && can_be_tested(found.loop))
        assume_independence(found.analysis, found.loop);
    if (reason)
        report_stale(program, pin, reason);
    else if (found.loop)
        found.loop->pin = pin;
}

void place_pins(const Program *program)
{
    if (!program->plan)
        return;
    bool names_any_file = false;
    FOR_EACH(const Pin, pin, program->plan->pins)
        names_any_file |= file_of_pin(program, pin) != NULL;
    /* One plan may serve a program whose files are translated one at a time. */
    FOR_EACH(const Pin, pin, program->plan->pins)
        if (!names_any_file || !pin->file || file_of_pin(program, pin))
            place_pin(program, pin);
}

void settle_pins(const Program *program)
{
    FOR_EACH(const Translation, file, program->translations)
        for (size_t i = 0; file->is_translated && i < file->sites->all.count; i++) {
            Site *site = file->sites->all.items[i];
            const char *problem = site->loop->pin ? settle_pin(file->sites, site) : NULL;
            if (problem)
                report_stale(program, site->loop->pin, problem);
        }
}

Pin blank_pin(const Translation *file, const Site *site)
{
    return (Pin){file->source->path, site->loop->id,
                 .fingerprint = loop_fingerprint(file->analysis, site->loop, false)};
}

Pin serial_pin(const Translation *file, const Site *site)
{
    Pin pin = blank_pin(file, site);
    pin.option = option_name(&site->options.items[0]);
    pin.order = NEST_ORDER_WRITTEN;
    pin.forbids_fusion = true;
    return pin;
}

Pin pin_of_site(const Translation *file, const Site *site)
{
    const Choice *choice = &file->plan->choices[site->number];
    const Option *option = choice->option;
    const Pin *given = site->loop->pin ? site->loop->pin : &(Pin){0};
    Pin pin = blank_pin(file, site);
    const bool is_reordered = choice->recipe || blocking_in_force(file->plan, site);
    pin.forbids_fusion = given->forbids_fusion;
    pin.variant = site->offloaded.offload ? site->offloaded.offload->variant : given->variant;
    if (is_reordered || pin.variant || option->kind != OPTION_SERIAL) {
        pin.has_min_work = given->has_min_work;
        pin.min_work = given->min_work;
    }
    if (is_reordered) {
        pin.order = NEST_ORDER_NEW;
        pin.cache_percent = given->cache_percent;
        return pin;
    }
    pin.option = option_word(file->analysis->arena, site, option);
    if (has_new_order(site) || given->cache_percent || given->has_min_work)
        pin.order = NEST_ORDER_WRITTEN;
    pin.has_schedule = option_has_schedule(option);
    pin.schedule = option->schedule;
    pin.is_tested = option_is_tested(option);
    if (pin.is_tested)
        pin.fingerprint = loop_fingerprint(file->analysis, site->loop, true);
    return pin;
}

static bool needs_pin(const Plan *plan, const Site *site)
{
    const Pin *given = site->loop->pin;
    return !plan->choices[site->number].restructured_by && !site->is_accepted &&
           (site->options.count > 1 || has_new_order(site) || site->offloaded.offload ||
            (given && (given->variant || given->forbids_fusion || given->cache_percent ||
                       given->has_min_work)));
}

Pins pins_of_program(const Program *program)
{
    Pins pins = {0};
    FOR_EACH(const Translation, file, program->translations)
        for (size_t i = 0; file->is_translated && i < file->sites->all.count; i++)
            if (needs_pin(file->plan, file->sites->all.items[i]))
                VEC_PUSH(program->context->arena, pins,
                         pin_of_site(file, file->sites->all.items[i]));
    return pins;
}
