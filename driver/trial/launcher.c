#include "driver/trial/launcher.h"

#include "driver/files/path.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <signal.h>
#include <string.h>

enum { EXCERPT_LINES = 12, EXCERPT_WIDTH = 200 };

/* In seconds. A scheduler needs some time to take a job back. */
static const double TIME_TO_WITHDRAW = 10, POLLING_PERIOD = 0.01;

const char *log_excerpt(Arena *arena, const char *path)
{
    Text log = text_new(arena), excerpt = text_new(arena);
    file_read(path, MAX_FILE_BYTES, &log);
    size_t at = log.length;
    for (int lines = 0; at > 0 && (log.bytes[at - 1] != '\n' || lines++ < EXCERPT_LINES);)
        at--;
    while (at < log.length) {
        const size_t length = strcspn(log.bytes + at, "\n");
        text_add(&excerpt, "\n    ");
        diag_add_printable(&excerpt, log.bytes + at,
                           length < EXCERPT_WIDTH ? length : EXCERPT_WIDTH);
        at += length + 1;
    }
    return excerpt.bytes;
}

static const char *own_path(const Program *program)
{
    Arena *arena = program->context->arena;
    if (file_identity(arena, "/proc/self/exe"))
        return path_absolute(arena, "/proc/self/exe", true);
    return strchr(program->name, '/') ? path_absolute(arena, program->name, true) : program->name;
}

static const char *log_of(Arena *arena, const Job *job)
{
    return format_string(arena, "%s/log", job->folder);
}

static bool start(const Program *program, const Job *job, Process *process)
{
    Arena *arena = program->context->arena;
    const char *launcher = program->options.trial.launcher;
    /* With a trap, the shell does not die before the launcher has withdrawn its job. */
    const char *command =
        format_string(arena, "trap : TERM; %s %s verify --perform=%s", launcher ? launcher : "exec",
                      shell_word(arena, own_path(program)), shell_word(arena, job->folder));
    int error = job_write(arena, job);
    if (!error)
        error = process_start(process, &(Launch){command, ".", log_of(arena, job),
                                                 log_of(arena, job), program->stack_bytes});
    if (error)
        diag_error(&program->context->diags, (Span){0}, "cannot start a trial: %s",
                   strerror(error));
    return !error;
}

static bool have_ended(Process *processes, size_t count)
{
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= process_has_ended(&processes[i]);
    return all;
}

static void withdraw(Process *processes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        process_signal(&processes[i], SIGTERM);
    const double deadline = seconds_now() + TIME_TO_WITHDRAW;
    while (!have_ended(processes, count) && seconds_now() < deadline)
        sleep_for(POLLING_PERIOD);
}

bool launch_jobs(const Program *program, Job *jobs, size_t count)
{
    Context *context = program->context;
    Process *processes = ARENA_ARRAY(context->arena, Process, count);
    size_t started = 0;
    while (started < count && !is_interrupted() &&
           start(program, &jobs[started], &processes[started]))
        started++;
    while (started == count && !have_ended(processes, count) && !is_interrupted())
        wait_for_news(1);
    if (!have_ended(processes, started))
        withdraw(processes, started);
    for (size_t i = 0; i < started; i++) {
        process_finish(&processes[i]);
        if (job_read_results(context->arena, &jobs[i]) || is_interrupted() || context->diags.failed)
            continue;
        diag_error(&context->diags, (Span){0}, "a trial was not performed (status %d)%s",
                   processes[i].status,
                   program->options.trial.launcher
                       ? "; the launcher must run its arguments and wait for them, on a machine "
                         "that sees c2omp and the --scratch folder"
                       : "");
        const char *log = log_excerpt(context->arena, log_of(context->arena, &jobs[i]));
        if (*log)
            text_format(&context->diags.text, "%s\n", log + 1);
    }
    return !is_interrupted() && !context->diags.failed;
}

ExitStatus perform_launched_job(const Program *program)
{
    const char *folder = program->options.trial.job;
    hold_interruptions();
    const bool is_done = job_perform(program->context->arena, folder, program->stack_bytes);
    release_interruptions();
    if (!is_done)
        diag_error(&program->context->diags, (Span){0}, "cannot perform the job in '%s'", folder);
    return is_done ? STATUS_SUCCESS : STATUS_FAILURE;
}
