#include "driver/tune/ledger.h"

#include "support/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS_OF_QUICK_TRIAL = 3, RUNS_OF_CHECK = 6, MAX_SHOWN_CHANGES = 3 };

/* A trial is stopped once it has taken this many times as long as the best, and some seconds more.
 */
static const double HOPELESS = 2, PATIENCE = 1;

Ledger ledger_new(Lab *lab, double deadline, const PlanFile *past)
{
    Ledger ledger = {lab, deadline, .best_wall_seconds = lab->serial_wall_seconds};
    for (size_t i = 0; past && i < past->trials.count; i++)
        VEC_PUSH(lab->arena, ledger.past.trials, past->trials.items[i]);
    return ledger;
}

static const Name *plan_name(const Ledger *ledger, const Pins *pins)
{
    Arena scratch = {0};
    Text text = text_new(&scratch);
    plan_file_write(&text, &(PlanFile){.pins = *pins});
    const Name *name = intern(&ledger->lab->program->context->names, text.bytes, text.length);
    arena_free(&scratch);
    return name;
}

static PlanTrial *trial_of_variant(Ledger *ledger, Variant *variant)
{
    FOR_EACH(PlanTrial *const, trial, ledger->all)
        if ((*trial)->variant->key == variant->key)
            return *trial;
    PlanTrial *trial = ARENA_NEW(ledger->lab->arena, PlanTrial);
    *trial = (PlanTrial){variant, .seconds = INFINITY};
    VEC_PUSH(ledger->lab->arena, ledger->all, trial);
    return trial;
}

/* The pins are settled first, so that a gene that changes only a fallback makes no new program. */
PlanTrial *ledger_enter(Ledger *ledger, const Pins *pins)
{
    Lab *lab = ledger->lab;
    const Name *wish = plan_name(ledger, pins);
    PlanTrial *trial = map_get(&ledger->trial_of_plan, wish);
    Pins settled;
    if (trial || !settled_pins(lab->program, pins, &settled))
        return trial;
    const Name *plan = plan_name(ledger, &settled);
    trial = map_get(&ledger->trial_of_plan, plan);
    Variant *variant = trial ? NULL : translated_variant(lab->program, &settled);
    if (variant)
        trial = trial_of_variant(ledger, variant);
    map_set(lab->arena, &ledger->trial_of_plan, wish, trial);
    map_set(lab->arena, &ledger->trial_of_plan, plan, trial);
    return trial;
}

/* Describing */

static const Pin *find_pin(const Pins *pins, const Pin *like)
{
    FOR_EACH(const Pin, pin, *pins)
        if (strcmp(pin->site, like->site) == 0 && strcmp(pin->file, like->file) == 0)
            return pin;
    return NULL;
}

StringVec ledger_changes(const Ledger *ledger, const Variant *variant)
{
    Arena *arena = ledger->lab->arena;
    StringVec changes = {0};
    FOR_EACH(const Pin, pin, variant->pins) {
        const Pin *old = find_pin(&ledger->baseline->variant->pins, pin);
        const char *text = pin_text(arena, pin);
        if (!old || strcmp(text, pin_text(arena, old)) != 0)
            VEC_PUSH(arena, changes, format_string(arena, "%s %s", pin->site, text));
    }
    return changes;
}

static void show_progress(const Ledger *ledger, const PlanTrial *trial, const Run *failure)
{
    static const char *const failures[] = {[FATE_WRONG] = "wrong result",
                                           [FATE_CRASHED] = "crashed",
                                           [FATE_STOPPED] = "stopped",
                                           [FATE_NOT_BUILT] = "build failed",
                                           [FATE_RACES] = "data race"};
    Arena *arena = ledger->lab->arena;
    const double best = ledger->measured.items[0]->seconds;
    Text news = text_new(arena);
    text_format(&news, "trial %zu: %s", ledger->made_count,
                failure ? failures[failure->fate] : format_string(arena, "%.4g s", trial->seconds));
    if (isfinite(best))
        text_format(&news, "; best %.4g s, speed-up %.2f", best,
                    ledger->lab->serial_seconds / best);
    text_format(&news, "; %.0f s left", fmax(0, ledger->deadline - seconds_now()));
    StringVec changes = ledger_changes(ledger, trial->variant);
    if (changes.count > MAX_SHOWN_CHANGES) {
        changes.items[MAX_SHOWN_CHANGES] = "...";
        changes.count = MAX_SHOWN_CHANGES + 1;
    }
    lab_show_progress(
        ledger->lab, news.bytes,
        changes.count ? format_string(arena, " [%s]", join_strings(arena, &changes, "; ")) : "");
}

void ledger_keep_for_charts(const Ledger *ledger, const Variant *winner)
{
    Lab *lab = ledger->lab;
    Measurements *kept = &lab->measurements;
    kept->trials_original = lab->serial_seconds;
    kept->trials.count = kept->trials.capacity = ledger->measured.count;
    kept->trials.items = ARENA_ARRAY(lab->arena, TrialMeasure, kept->trials.count);
    FOR_EACH(PlanTrial *const, trial, ledger->measured) {
        const StringVec changes = ledger_changes(ledger, (*trial)->variant);
        kept->trials.items[(*trial)->order] =
            (TrialMeasure){(*trial)->seconds, join_strings(lab->arena, &changes, "; "),
                           (*trial)->variant == winner};
    }
}

/* Measuring */

static uint64_t hash_string(uint64_t hash, const char *string)
{
    return string ? hash_bytes(hash, string, strlen(string) + 1) : hash_bytes(hash, "", 1);
}

/* A time from an earlier run holds only if the program was built, run and judged in the same way.
 */
static uint64_t key_of(const Ledger *ledger, const PlanTrial *trial)
{
    const TrialOptions *options = ledger->lab->options;
    const char *const strings[] = {options->build,
                                   options->run,
                                   options->timer,
                                   options->launcher,
                                   getenv("CC"),
                                   getenv("CFLAGS"),
                                   format_string(ledger->lab->arena, "%d %g %g",
                                                 ledger->lab->threads, options->relative_tolerance,
                                                 options->absolute_tolerance)};
    const StringVec *const lists[] = {&options->compiler_flags, &options->linker_flags,
                                      &options->compared_files, &options->ignored};
    uint64_t key = trial->variant->key;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        key = hash_string(key, strings[i]);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        key = hash_string(key, join_strings(ledger->lab->arena, lists[i], " "));
    return key;
}

/* Only the builds that the finals may need are kept. */
static void record(Ledger *ledger, PlanTrial *trial, double seconds)
{
    trial->is_measured = true;
    trial->order = ledger->measured.count;
    trial->seconds = seconds;
    VEC_PUSH(ledger->lab->arena, ledger->measured, trial);
    PlanTrial **ranks = ledger->measured.items;
    for (size_t at = ledger->measured.count - 1; at > 0 && seconds < ranks[at - 1]->seconds; at--) {
        ranks[at] = ranks[at - 1];
        ranks[at - 1] = trial;
    }
    for (size_t rank = MAX_FINALISTS; rank < ledger->measured.count; rank++)
        if (ranks[rank] != ledger->baseline)
            workspace_discard(ranks[rank]->variant);
}

void ledger_reject(Ledger *ledger, const Variant *variant)
{
    FOR_EACH(PlanTrial *const, trial, ledger->measured) {
        if ((*trial)->variant != variant)
            continue;
        (*trial)->seconds = INFINITY;
        const uint64_t key = key_of(ledger, *trial);
        FOR_EACH(PastTrial, past, ledger->past.trials)
            past->seconds = past->key == key ? INFINITY : past->seconds;
    }
}

const PlanTrial *ledger_best(const Ledger *ledger)
{
    FOR_EACH(PlanTrial *const, trial, ledger->measured)
        if (isfinite((*trial)->seconds))
            return *trial;
    return ledger->baseline;
}

static bool recall(Ledger *ledger, PlanTrial *trial)
{
    const uint64_t key = key_of(ledger, trial);
    FOR_EACH(const PastTrial, past, ledger->past.trials)
        if (past->key == key) {
            ledger->recalled_count++;
            record(ledger, trial, past->seconds);
            return true;
        }
    return false;
}

/* Where the build takes most of a trial, a few more runs come almost free. */
static Runs runs_for(const Ledger *ledger, PlanTrial *trial)
{
    const Lab *lab = ledger->lab;
    const bool is_classic = lab->options->is_classic;
    const double rival = is_classic ? lab->serial_wall_seconds : ledger->best_wall_seconds;
    const double limit = trial == ledger->baseline ? 0 : HOPELESS * rival + PATIENCE;
    const bool is_quick = !is_classic && rival < lab->build_seconds;
    Runs runs = {0};
    for (int i = 0; i < (is_quick ? RUNS_OF_QUICK_TRIAL : 1); i++)
        VEC_PUSH(lab->arena, runs, (Run){trial->variant, lab->threads, .limit = limit});
    return runs;
}

/* Whatever else the machine does can only add to a time, so the least is the truest. */
static void enter_result(Ledger *ledger, PlanTrial *trial, const Runs *runs)
{
    const Run *failure = first_failure(runs);
    if (failure && failure->fate == FATE_NOT_RUN)
        return;
    double seconds = INFINITY, wall_seconds = INFINITY;
    for (size_t i = 0; !failure && i < runs->count; i++) {
        seconds = fmin(seconds, runs->items[i].seconds);
        wall_seconds = fmin(wall_seconds, runs->items[i].wall_seconds);
    }
    record(ledger, trial, seconds);
    if (!failure && ledger->measured.items[0] == trial)
        ledger->best_wall_seconds = wall_seconds;
    ledger->made_count++;
    ledger->failed_count += failure != NULL;
    VEC_PUSH(ledger->lab->arena, ledger->past.trials, (PastTrial){key_of(ledger, trial), seconds});
    show_progress(ledger, trial, failure);
}

static void measure_together(Ledger *ledger, const PlanTrials *batch)
{
    Runs *series = ARENA_ARRAY(ledger->lab->arena, Runs, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        series[i] = runs_for(ledger, batch->items[i]);
    lab_perform(ledger->lab, series, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        enter_result(ledger, batch->items[i], &series[i]);
}

/* Time is kept back for the finals, a duel and its winner's check. */
bool ledger_is_closed(Ledger *ledger)
{
    const Lab *lab = ledger->lab;
    const double runs_to_come =
        (double)lab->rounds * (MAX_FINALISTS + 1 + 2) + RUNS_OF_CHECK + HOPELESS;
    const double reserve = runs_to_come * ledger->best_wall_seconds + lab->build_seconds;
    if (ledger->why_closed)
        return true;
    if (lab->options->max_trials && ledger->made_count >= (size_t)lab->options->max_trials)
        ledger->why_closed = "--trials allows no more";
    else if (ledger->measured.count && seconds_now() + reserve > ledger->deadline)
        ledger->why_closed = "--budget allows no more";
    return ledger->why_closed || is_interrupted() || lab->program->context->diags.failed;
}

static bool is_among(const PlanTrials *trials, const PlanTrial *wanted)
{
    FOR_EACH(PlanTrial *const, trial, *trials)
        if (*trial == wanted)
            return true;
    return false;
}

void ledger_enlist(Ledger *ledger, PlanTrials *batch, PlanTrial *trial)
{
    if (trial && !trial->is_measured && !is_among(batch, trial) && !recall(ledger, trial) &&
        !ledger_is_closed(ledger))
        VEC_PUSH(ledger->lab->arena, *batch, trial);
}

void ledger_measure(Ledger *ledger, const PlanTrials *trials)
{
    const TrialOptions *options = ledger->lab->options;
    PlanTrials batch = {0};
    FOR_EACH(PlanTrial *const, trial, *trials) {
        ledger_enlist(ledger, &batch, *trial);
        if (!batch.count)
            continue;
        if (batch.count == (size_t)options->jobs ||
            ledger->made_count + batch.count == (size_t)options->max_trials) {
            measure_together(ledger, &batch);
            batch.count = 0;
        }
    }
    if (batch.count)
        measure_together(ledger, &batch);
}
