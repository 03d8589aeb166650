#include "driver/trial/job.h"

#include "driver/files/words.h"
#include "driver/trial/tally.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char JOB_HEADING[] = "c2omp job 1";

static const double SAMPLING_PERIOD = 0.0004, SLOWED_SLICE = 0.005;

/* Both files are fields that each end in a NUL, so a command needs no quoting. */
typedef struct {
    const char *next, *end;
    bool is_bad;
} Fields;

static void add_field(Text *out, const char *field)
{
    text_add_bytes(out, field, strlen(field) + 1);
}

static void add_number(Text *out, double number)
{
    add_field(out, format_string(out->arena, "%.17g", number));
}

static Fields read_fields(Arena *arena, const char *folder, const char *name)
{
    Text text = text_new(arena);
    const int error = file_read(format_string(arena, "%s/%s", folder, name), MAX_FILE_BYTES, &text);
    return (Fields){text.bytes, text.bytes + text.length, error != 0};
}

static const char *take_field(Fields *fields)
{
    fields->is_bad |= fields->next >= fields->end;
    if (fields->is_bad)
        return "";
    const char *field = fields->next;
    fields->next += strlen(field) + 1;
    return field;
}

static double take_number(Fields *fields, double greatest)
{
    double number = 0;
    fields->is_bad |= !read_real_number(take_field(fields), 0, greatest, &number);
    return fields->is_bad ? 0 : number;
}

const char *job_output(Arena *arena, const Job *job, size_t step, size_t which)
{
    return format_string(arena, "%s/output-%zu-%zu", job->folder, step, which);
}

int job_write(Arena *arena, const Job *job)
{
    Text text = text_new(arena);
    add_field(&text, JOB_HEADING);
    add_field(&text, job->tally ? job->tally : "");
    add_number(&text, (double)job->kept_files.count);
    FOR_EACH(const char *const, path, job->kept_files)
        add_field(&text, *path);
    FOR_EACH(const JobStep, step, job->steps) {
        add_number(&text, step->kind);
        add_field(&text, step->folder);
        add_field(&text, step->command);
        add_number(&text, step->limit);
    }
    return file_write(arena, format_string(arena, "%s/steps", job->folder), &text);
}

static bool read_job(Arena *arena, Job *job)
{
    Fields fields = read_fields(arena, job->folder, "steps");
    fields.is_bad |= strcmp(take_field(&fields), JOB_HEADING) != 0;
    job->tally = take_field(&fields);
    for (int left = (int)take_number(&fields, 1e6); left > 0; left--)
        VEC_PUSH(arena, job->kept_files, take_field(&fields));
    while (!fields.is_bad && fields.next < fields.end) {
        JobStep step = {.kind = (StepKind)take_number(&fields, STEP_SAMPLED)};
        step.folder = take_field(&fields);
        step.command = take_field(&fields);
        step.limit = take_number(&fields, INFINITY);
        VEC_PUSH(arena, job->steps, step);
    }
    return !fields.is_bad;
}

static void watch(const Job *job, const JobStep *step, Process *process)
{
    Tally tally = step->kind == STEP_SAMPLED ? tally_open(job->tally) : (Tally){0};
    for (;;) {
        const double left = process->started + step->limit - seconds_now();
        if (process_has_ended(process) || left <= 0 || is_interrupted())
            break;
        if (step->kind == STEP_SLOWED) {
            process_signal(process, SIGSTOP);
            sleep_for(SLOWED_SLICE);
            process_signal(process, SIGCONT);
            sleep_for(SLOWED_SLICE);
        } else {
            wait_for_news(tally.counts ? SAMPLING_PERIOD : left);
            tally_sample(&tally);
        }
    }
    tally_close(&tally);
}

static bool perform(Arena *arena, const Job *job, JobStep *step, rlim_t stack_bytes)
{
    const size_t number = (size_t)(step - job->steps.items);
    StringVec kept = {0};
    for (size_t i = 0; step->kind != STEP_BUILD && i < job->kept_files.count; i++) {
        VEC_PUSH(arena, kept,
                 format_string(arena, "%s/%s", step->folder, job->kept_files.items[i]));
        unlink(VEC_LAST(kept));
    }
    Process process;
    if (process_start(&process,
                      &(Launch){step->command, step->folder,
                                job_output(arena, job, number, STANDARD_OUTPUT),
                                job_output(arena, job, number, STANDARD_ERROR), stack_bytes}))
        return false;
    watch(job, step, &process);
    step->ending = process.has_ended ? ENDING_EXITED : ENDING_STOPPED;
    process_finish(&process);
    kill_orphans();
    step->status = process.status;
    step->seconds = process.seconds;
    for (size_t i = 0; i < kept.count; i++)
        rename(kept.items[i], job_output(arena, job, number, FIRST_KEPT_FILE + i));
    return !is_interrupted();
}

bool job_perform(Arena *arena, const char *folder, rlim_t stack_bytes)
{
    Job job = {.folder = folder};
    if (!read_job(arena, &job))
        return false;
    adopt_orphans();
    Text results = text_new(arena);
    add_number(&results, count_cores());
    StringVec given_up = {0};
    FOR_EACH(JobStep, step, job.steps) {
        if (!strings_contain(&given_up, step->folder) && !perform(arena, &job, step, stack_bytes))
            return false;
        if (step->ending == ENDING_STOPPED || (step->kind == STEP_BUILD && step->status))
            VEC_PUSH(arena, given_up, step->folder);
        add_number(&results, step->ending);
        add_number(&results, step->status);
        add_number(&results, step->seconds);
    }
    return file_write(arena, format_string(arena, "%s/results", folder), &results) == 0;
}

bool job_read_results(Arena *arena, Job *job)
{
    Fields fields = read_fields(arena, job->folder, "results");
    const int cores = (int)take_number(&fields, 1e6);
    FOR_EACH(JobStep, step, job->steps) {
        step->ending = (Ending)take_number(&fields, ENDING_STOPPED);
        step->status = (int)take_number(&fields, 1e6);
        step->seconds = take_number(&fields, INFINITY);
    }
    job->cores = fields.is_bad ? 0 : cores;
    return job->cores > 0;
}
