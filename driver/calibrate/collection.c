#include "driver/calibrate/collection.h"

#include "driver/calibrate/stopwatch.h"
#include "driver/trial/process.h"
#include "driver/trial/progress.h"
#include "support/system/file.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Well below the largest file that c2omp reads. */
enum { MOST_SAMPLES = 120000 };

static const Span nowhere = {0};

typedef struct {
    Context *context;
    const char *path;
    Workspace workspace;
    Conditions conditions;
    int next_numbers[FAMILY_COUNT];
    size_t kernel_count, sample_count;
    bool shows_progress;
} Collector;

static bool cannot_write(const Collector *collector)
{
    diag_error(&collector->context->diags, nowhere, "cannot write '%s': %s", collector->path,
               strerror(errno));
    return false;
}

/* All of the text, or none. */
static bool append(const Collector *collector, const Text *text)
{
    struct stat before = {0};
    FILE *file = fopen(collector->path, "a");
    if (!file)
        return cannot_write(collector);
    const bool is_written = fstat(fileno(file), &before) == 0 &&
                            fwrite(text->bytes, 1, text->length, file) == text->length;
    if (fclose(file) == 0 && is_written)
        return true;
    cannot_write(collector);
    if (truncate(collector->path, before.st_size) != 0)
        diag_note(&collector->context->diags, nowhere, "its last kernel is not complete");
    return false;
}

static const char *conditions_text(Arena *arena, const Conditions *conditions)
{
    Text machine = text_new(arena);
    diag_add_printable(&machine, conditions->machine, strlen(conditions->machine));
    return format_string(arena, "--target=%s --threads=%d --seed=%" PRIu64 " on %s",
                         conditions->is_for_device ? "gpu" : "cpu", conditions->threads,
                         conditions->seed, machine.bytes);
}

static bool resume(Collector *collector)
{
    Context *context = collector->context;
    Samples samples;
    if (!samples_read(context, collector->path, &samples))
        return false;
    const char *then = conditions_text(context->arena, &samples.conditions),
               *now = conditions_text(context->arena, &collector->conditions);
    if (strcmp(then, now) != 0) {
        diag_error(&context->diags, nowhere,
                   "'%s' was measured with %s, and this is %s; give --samples another file, or "
                   "add --retrain to use it as it is",
                   collector->path, then, now);
        return false;
    }
    FOR_EACH(const Timing, timing, samples.timings)
        if (timing->kernel >= collector->next_numbers[timing->family]) {
            collector->next_numbers[timing->family] = timing->kernel + 1;
            collector->kernel_count++;
        }
    collector->sample_count = samples.timings.count;
    text_format(&context->diags.text, "going on from the %zu samples in '%s'\n",
                collector->sample_count, collector->path);
    return truncate(collector->path, (off_t)samples.sound_bytes) == 0 || cannot_write(collector);
}

static bool open_samples(Collector *collector)
{
    struct stat status;
    if (stat(collector->path, &status) == 0 && status.st_size)
        return resume(collector);
    Text heading = text_new(collector->context->arena);
    samples_write_heading(&heading, &collector->conditions);
    return append(collector, &heading);
}

/* The one with the fewest kernels so far; FAMILY_COUNT if there is none. */
static Family next_family(const Collector *collector, const FamilySet *families)
{
    Family next = FAMILY_COUNT;
    for (Family family = 0; family < FAMILY_COUNT; family++)
        if (families->has[family] && (next == FAMILY_COUNT || collector->next_numbers[family] <
                                                                  collector->next_numbers[next]))
            next = family;
    return next;
}

/* A family that offers no choice, as on a device that cannot run it, leaves the set. */
static bool add_kernel(Collector *collector, Family family, FamilySet *families)
{
    Arena scratch = {0};
    Text rows = text_new(&scratch);
    const bool is_added = time_kernel(&collector->workspace, &collector->conditions, family,
                                      collector->next_numbers[family]++, &rows) &&
                          append(collector, &rows);
    for (size_t i = 0; is_added && i < rows.length; i++)
        collector->sample_count += rows.bytes[i] == '\n';
    collector->kernel_count += is_added && rows.length;
    families->has[family] = rows.length > 0;
    arena_free(&scratch);
    return is_added;
}

static bool collect(Collector *collector, FamilySet families, size_t most_kernels, double deadline)
{
    const size_t first_count = collector->kernel_count;
    for (double longest = 0, now = seconds_now(); now + longest < deadline;) {
        const Family family = next_family(collector, &families);
        if (family == FAMILY_COUNT || collector->sample_count >= MOST_SAMPLES ||
            (most_kernels && collector->kernel_count - first_count >= most_kernels))
            break;
        show_progress(&collector->context->diags, &collector->shows_progress,
                      format_string(collector->context->arena,
                                    "kernel %zu (%s): %zu samples so far; %.0f s left",
                                    collector->kernel_count + 1, family_name(family),
                                    collector->sample_count, deadline - now));
        if (!add_kernel(collector, family, &families))
            return false;
        longest = fmax(longest, seconds_now() - now);
        now = seconds_now();
    }
    return true;
}

bool collect_samples(const Program *program, const char *path, const FamilySet *families,
                     double deadline)
{
    Collector collector = {program->context, .path = path};
    Diagnostics *diags = &program->context->diags;
    hold_interruptions();
    const bool is_done =
        workspace_open(&collector.workspace, program) &&
        find_conditions(&collector.workspace, &collector.conditions) && open_samples(&collector) &&
        collect(&collector, *families, (size_t)program->options.trial.max_trials, deadline);
    workspace_close(&collector.workspace);
    if (is_interrupted())
        text_format(&diags->text,
                    "interrupted; '%s' has %zu samples, and the same command goes on from there\n",
                    path, collector.sample_count);
    flush_messages(diags, &collector.shows_progress);
    release_interruptions();
    return is_done;
}
