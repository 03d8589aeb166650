#include "driver/tune/profile.h"

#include "driver/openacc.h"
#include "driver/trial/tally.h"
#include "driver/tune/instrument.h"
#include "emitter/outcome/outcome.h"
#include "support/system/file.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_SAMPLES = 25, MAX_LISTED_LOOPS = 20 };

static const double LEAST_LISTED_SHARE = 0.01;

typedef struct {
    Lab *lab;
    Workload *workload;
    Outcomes outcomes; /* of the default plan, for each loop of the workload */
    const Counts *counts;
} Profiler;

Workload unknown_workload(Arena *arena, const Program *program)
{
    Workload workload = {0};
    FOR_EACH(const Translation, file, program->translations)
        for (size_t i = 0; file->is_translated && i < file->sites->all.count; i++)
            VEC_PUSH(arena, workload.loops, (LoopUse){file, .site = file->sites->all.items[i]});
    return workload;
}

const LoopUse *outer_use(const LoopUse *use)
{
    return use->site->parent ? use - (use->site->number - use->site->parent->number) : NULL;
}

static bool write_tally(Profiler *profiler)
{
    Lab *lab = profiler->lab;
    const size_t bytes = tally_bytes(profiler->outcomes.count);
    Counts *counts = arena_alloc(lab->arena, bytes);
    for (size_t i = 0; i < profiler->outcomes.count; i++)
        counts->loops[i].uses_threads =
            profiler->workload->loops.items[i].placing == PLACED_THREADED;
    lab->tally = format_string(lab->arena, "%s/tally", lab->workspace.root);
    const int error =
        file_write(lab->arena, lab->tally, &(Text){.bytes = (char *)counts, .length = bytes});
    if (error)
        diag_error(&lab->program->context->diags, (Span){0}, "cannot write '%s': %s", lab->tally,
                   strerror(error));
    return !error;
}

static const char *place_of(const Profiler *profiler, size_t number)
{
    const Location at =
        source_locate(&profiler->workload->loops.items[number].file->program->context->sources,
                      profiler->outcomes.items[number].keyword);
    Text place = text_new(profiler->lab->arena);
    diag_add_printable(&place, at.source->path, strlen(at.source->path));
    text_format(&place, ":%u", at.line);
    return place.bytes;
}

static double weight(const Profiler *profiler, size_t number)
{
    const LoopUse *use = &profiler->workload->loops.items[number];
    return profiler->workload->is_timed ? use->share : use->trips;
}

/* Its check of the size will keep it serial, or else ought to. */
static bool is_too_brief(const Profiler *profiler, size_t number)
{
    const LoopUse *use = &profiler->workload->loops.items[number];
    return use->placing == PLACED_THREADED && use->share > 0 &&
           use->seconds_each < LEAST_THREADED_RUN;
}

/* The heaviest, in the order of the source. */
static void say_table(const Profiler *profiler)
{
    const Workload *workload = profiler->workload;
    const double least = fmin(LEAST_LISTED_SHARE, profiler->lab->options->hot_percent / 100);
    lab_say(profiler->lab, " time         runs   trips each  loop, and its default plan");
    for (size_t i = 0; i < workload->loops.count; i++) {
        const LoopUse *use = &workload->loops.items[i];
        if (use->runs == 0 || (workload->is_timed && use->share < least))
            continue;
        size_t heavier = 0;
        for (size_t other = 0; other < workload->loops.count; other++)
            heavier += weight(profiler, other) > weight(profiler, i);
        if (heavier < MAX_LISTED_LOOPS)
            lab_say(profiler->lab, "%5s %12.0f %12.0f  %s (%s): %s%s",
                    workload->is_timed
                        ? format_string(profiler->lab->arena, "%.0f%%", 100 * use->share)
                        : "-",
                    use->runs, use->trips / use->runs, use->site->loop->id, place_of(profiler, i),
                    profiler->outcomes.items[i].action,
                    is_too_brief(profiler, i) ? ", but each run is brief" : "");
    }
}

/* Such a loop may be too quick to show in any sample. */
static bool holds_threaded_loop(const LoopUse *use)
{
    const size_t count = site_end(use->file->sites, use->site) - use->site->number;
    for (size_t i = 1; i < count; i++)
        if (use[i].placing == PLACED_THREADED && use[i].runs > 0)
            return true;
    return false;
}

/* A loop round threaded ones, such as a time loop, answers only for its own statements. */
static double serial_share(const Profiler *profiler, size_t number)
{
    const LoopCounts *loop = &profiler->counts->loops[number];
    const bool is_all_serial = is_too_brief(profiler, number) ||
                               (loop->serial == loop->samples &&
                                !holds_threaded_loop(&profiler->workload->loops.items[number]));
    return (double)(is_all_serial ? loop->samples : loop->own_serial) /
           (double)profiler->counts->samples;
}

static void say_limits(const Profiler *profiler)
{
    Lab *lab = profiler->lab;
    const Counts *counts = profiler->counts;
    double serial = fmax((double)counts->serial, 1) / (double)counts->samples;
    for (size_t i = 0; i < profiler->outcomes.count; i++)
        if (is_too_brief(profiler, i))
            serial = fmin(1, serial + serial_share(profiler, i));
    lab_say(lab,
            "%.1f%% of the time stays serial, so by Amdahl's law threads alone can gain at most "
            "%.2f on %d, and %.3g on any number",
            100 * serial, 1 / (serial + (1 - serial) / lab->threads), lab->threads, 1 / serial);
    size_t worst = 0;
    for (size_t i = 1; i < profiler->outcomes.count; i++)
        if (serial_share(profiler, i) > serial_share(profiler, worst))
            worst = i;
    const double share = serial_share(profiler, worst);
    if (share < LEAST_LISTED_SHARE)
        return;
    Text reason = text_new(lab->arena);
    const Outcome *outcome = &profiler->outcomes.items[worst];
    diag_add_printable(&reason, outcome->reason, strlen(outcome->reason));
    lab_say(lab, "the serial loop that limits it most is %s (%s), with %.0f%%: %s", outcome->site,
            place_of(profiler, worst), 100 * share,
            is_too_brief(profiler, worst) ? "each of its runs is too brief for threads"
                                          : reason.bytes);
}

/* False if the program has left no trace. */
static bool read_counts(const Profiler *profiler)
{
    const Counts *counts = profiler->counts;
    Workload *workload = profiler->workload;
    bool has_run = false;
    for (size_t i = 0; i < workload->loops.count; i++)
        has_run |= counts->loops[i].runs > 0;
    workload->is_timed = has_run && counts->samples >= LEAST_SAMPLES;
    for (size_t i = 0; has_run && i < workload->loops.count; i++) {
        LoopUse *use = &workload->loops.items[i];
        const LoopCounts *loop = &counts->loops[i];
        use->is_counted = can_be_instrumented(use->file->unit, use->site->loop);
        /* A loop in which the program exits is never left. */
        use->runs = loop->runs ? (double)loop->runs : loop->samples > 0;
        use->trips = (double)loop->trips;
        use->share = workload->is_timed ? (double)loop->samples / (double)counts->samples : 0;
        use->seconds_each = use->share * profiler->lab->serial_wall_seconds / fmax(use->runs, 1);
    }
    return has_run;
}

static void keep_for_charts(const Profiler *profiler, const Program *program)
{
    Lab *lab = profiler->lab;
    lab->measurements.has_shares = profiler->workload->is_timed;
    for (size_t i = 0; i < profiler->outcomes.count; i++) {
        const LoopUse *use = &profiler->workload->loops.items[i];
        const Outcome *outcome = &profiler->outcomes.items[i];
        if (use->runs > 0)
            VEC_PUSH(lab->arena, lab->measurements.profile,
                     (LoopMeasure){(size_t)(use->file - program->translations.items),
                                   source_locate(&program->context->sources, outcome->keyword),
                                   outcome->site, use->runs, use->trips, use->share});
    }
}

static Placing placing_of(const Outcome *outcome)
{
    return is_one_of(outcome->action, "threads pipeline kernel") ? PLACED_THREADED
           : strcmp(outcome->action, "nested") == 0              ? PLACED_NESTED
                                                                 : PLACED_ALONE;
}

bool profile_workload(Lab *lab, const Program *program, Workload *workload)
{
    *workload = unknown_workload(lab->arena, program);
    Profiler profiler = {lab, .workload = workload};
    for (size_t i = 0; i < program->options.inputs.count; i++) {
        const Outcomes outcomes = site_outcomes(&program->translations.items[i]);
        FOR_EACH(const Outcome, outcome, outcomes)
            VEC_PUSH(lab->arena, profiler.outcomes, *outcome);
    }
    if (!profiler.outcomes.count)
        return true;
    assert(profiler.outcomes.count == workload->loops.count);
    for (size_t i = 0; i < workload->loops.count; i++)
        workload->loops.items[i].placing = placing_of(&profiler.outcomes.items[i]);
    if (!write_tally(&profiler))
        return false;
    Run run = {instrumented_variant(lab->arena, program, lab->tally, workload->loops.count),
               .is_sampled = true};
    if (!lab_perform(lab, &(Runs){&run, 1, 1}, 1))
        return false;
    workspace_discard(run.variant);

    const Tally tally = tally_open(lab->tally);
    profiler.counts = tally.counts;
    /* Counting may change the compiler's roundings, so a wrong result is no reason to doubt it. */
    const bool has_ended = run.fate == FATE_RIGHT || run.fate == FATE_WRONG;
    if (has_ended && tally.counts && tally.loop_count == workload->loops.count &&
        read_counts(&profiler)) {
        keep_for_charts(&profiler, program);
        say_table(&profiler);
        if (workload->is_timed)
            say_limits(&profiler);
        else
            lab_say(lab,
                    "the run is too short for a profile of its time, so all these are searched");
    } else {
        lab_say(lab, "there is no profile, so all loops are searched: %s",
                has_ended ? "no loop was seen to run" : run.fault);
    }
    tally_close(&tally);
    return true;
}
