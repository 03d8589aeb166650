#include "driver/trial/lab.h"

#include "driver/files/tree.h"
#include "driver/trial/launcher.h"
#include "driver/trial/progress.h"
#include "driver/trial/statistics.h"
#include "support/system/file.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEARNING_RUNS = 3,
    LEAST_ROUNDS = 5,
    MOST_ROUNDS = 25,
    MAX_OUTPUT_BYTES = 1 << 30,
    NOT_EXECUTABLE = 126,
    KILLED = 128,
    LAST_SIGNAL = 64,
    RACE_FOUND = 66,
};

/* Time-outs, in seconds and in runs of the original. */
static const double BUILD_LIMIT = 1800, LEAST_LIMIT = 10, SERIAL_RUNS_IN_LIMIT = 20,
                    SANITIZER_SLOWDOWN = 20;

static const Span nowhere = {0};

/* Saying */

void lab_say(Lab *lab, const char *format, ...)
{
    Text *out = lab->report ? lab->report : &lab->program->context->diags.text;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(out, format, arguments);
    va_end(arguments);
    text_add_char(out, '\n');
    if (!lab->report)
        flush_messages(&lab->program->context->diags, &lab->shows_progress);
}

void lab_show_progress(Lab *lab, const char *news, const char *details)
{
    if (!isatty(STDERR_FILENO)) {
        lab_say(lab, "%s%s", news, details);
        return;
    }
    show_progress(&lab->program->context->diags, &lab->shows_progress, news);
}

static void list_omissions(Lab *lab)
{
    Text list = text_new(lab->arena);
    reference_list_omissions(&lab->reference, &list);
    if (list.length)
        lab_say(lab, "%.*s", (int)list.length - 1, list.bytes);
    if (!reference_count_compared(&lab->reference))
        diag_warning(&lab->program->context->diags, nowhere,
                     "nothing is left to compare but the exit status; have the program print its "
                     "results on lines of their own, or name its files with --compare");
}

/* From runs to jobs */

static const char *run_command(const Lab *lab, const Run *run)
{
    Text command = text_new(lab->arena);
    if (run->threads)
        text_format(&command,
                    "unset OMP_THREAD_LIMIT; export OMP_NUM_THREADS=%d OMP_DYNAMIC=false\n",
                    run->threads);
    if (run->threads >
        lab->cores) /* spinning would take the core from the thread that is awaited */
        text_add(&command, "export OMP_WAIT_POLICY=passive\n");
    if (run->variant->kind == BUILD_SANITIZED)
        text_format(&command,
                    "export OMP_TOOL_LIBRARIES=%s TSAN_OPTIONS='ignore_noninstrumented_modules=1 "
                    "halt_on_error=1 exitcode=%d'\n",
                    shell_word(lab->arena, lab->archer), RACE_FOUND);
    text_add(&command, lab->options->run ? lab->options->run : "exec ./a.out");
    return command.bytes;
}

static double time_limit(const Lab *lab, const Run *run)
{
    const double usual = lab->options->timeout > 0 ? lab->options->timeout
                         : run->variant == lab->original
                             ? INFINITY
                             : LEAST_LIMIT + SERIAL_RUNS_IN_LIMIT * lab->serial_wall_seconds;
    if (run->variant->kind == BUILD_SANITIZED)
        return usual * SANITIZER_SLOWDOWN;
    return run->limit > 0 ? fmin(run->limit, usual) : usual;
}

/* The builds come first, and then a step for each run. */
static bool make_job(Lab *lab, const Runs *runs, Job *job)
{
    *job = (Job){workspace_new_folder(&lab->workspace), lab->options->compared_files,
                 .tally = lab->tally};
    FOR_EACH(const Run, run, *runs) {
        if (run->variant->folder)
            continue;
        const char *command = workspace_lay_out(&lab->workspace, run->variant);
        if (!command)
            return false;
        VEC_PUSH(lab->arena, job->steps,
                 (JobStep){STEP_BUILD, run->variant->folder, command, .limit = BUILD_LIMIT});
    }
    FOR_EACH(const Run, run, *runs)
        VEC_PUSH(lab->arena, job->steps,
                 (JobStep){run->is_sampled ? STEP_SAMPLED : STEP_RUN, run->variant->folder,
                           run_command(lab, run), .limit = time_limit(lab, run)});
    return job->folder;
}

/* From steps to behaviour */

/* Each variant has a folder of its own, which shows in __FILE__ and getcwd(). */
static Text without_folder(Arena *arena, const Text *text, const char *folder)
{
    const size_t length = strlen(folder);
    Text result = text_new(arena);
    const char *rest = text->bytes;
    for (const char *found; (found = strstr(rest, folder)); rest = found + length) {
        text_add_bytes(&result, rest, (size_t)(found - rest));
        text_add_char(&result, '.');
    }
    text_add_bytes(&result, rest, text->length - (size_t)(rest - text->bytes));
    return result;
}

static Behaviour read_behaviour(const Lab *lab, Arena *arena, const Job *job, const JobStep *step)
{
    Behaviour behaviour = {.status = step->status};
    for (size_t i = 0; i < FIRST_KEPT_FILE + job->kept_files.count; i++) {
        Text content = text_new(arena);
        const int error = file_read(job_output(arena, job, (size_t)(step - job->steps.items), i),
                                    MAX_OUTPUT_BYTES, &content);
        const char *name =
            i == STANDARD_OUTPUT ? "standard output"
            : i == STANDARD_ERROR
                ? "standard error"
                : format_string(arena, "'%s'", job->kept_files.items[i - FIRST_KEPT_FILE]);
        if (error && error != ENOENT)
            diag_error(&lab->program->context->diags, nowhere, "cannot read %s of a trial: %s",
                       name, strerror(error));
        VEC_PUSH(arena, behaviour.channels,
                 (Channel){name, without_folder(arena, &content, step->folder), error != 0});
    }
    return behaviour;
}

static const char *log_of_step(const Lab *lab, const Job *job, const JobStep *step)
{
    const size_t number = (size_t)(step - job->steps.items);
    const char *log = log_excerpt(lab->arena, job_output(lab->arena, job, number, STANDARD_ERROR));
    return *log ? log
                : log_excerpt(lab->arena, job_output(lab->arena, job, number, STANDARD_OUTPUT));
}

static void settle(Run *run, Fate fate, const char *fault)
{
    run->fate = fate;
    run->fault = fault;
}

/* False if the run has an output to judge. */
static bool find_mishap(Lab *lab, const Job *job, const JobStep *step, Run *run)
{
    FOR_EACH(const JobStep, build, job->steps) {
        if (build->kind != STEP_BUILD || build->folder != step->folder)
            continue;
        lab->build_seconds = build->seconds;
        if (build->status || build->ending != ENDING_EXITED)
            settle(run, FATE_NOT_BUILT,
                   format_string(lab->arena, "the build fails%s", log_of_step(lab, job, build)));
    }
    if (run->fate == FATE_NOT_BUILT)
        return true;
    const bool is_killed = step->status > KILLED && step->status <= KILLED + LAST_SIGNAL;
    if (step->ending != ENDING_EXITED)
        settle(run, FATE_STOPPED,
               format_string(lab->arena, "it was stopped after %.3g s", step->limit));
    else if (is_killed && step->status != lab->reference.status)
        settle(run, FATE_CRASHED,
               format_string(lab->arena, "it crashes (%s)", strsignal(step->status - KILLED)));
    return run->fate != FATE_NOT_RUN;
}

static void read_time(const Lab *lab, const Behaviour *behaviour, const JobStep *step, Run *run)
{
    run->wall_seconds = step->seconds;
    run->seconds = lab->timer ? reported_time(lab->timer, behaviour) : step->seconds;
    if (run->fate == FATE_RIGHT && run->seconds <= 0)
        settle(run, FATE_WRONG, "it prints no time above 0 on a line that matches --timer");
}

/* Learning the original */

static bool learn_from(Lab *lab, const Job *job, const JobStep *step, Run *run)
{
    Arena scratch = {0};
    if (!find_mishap(lab, job, step, run)) {
        const Behaviour behaviour = read_behaviour(lab, &scratch, job, step);
        settle(run, FATE_RIGHT, NULL);
        if (step->status == NOT_EXECUTABLE || step->status == NOT_EXECUTABLE + 1)
            settle(run, FATE_WRONG,
                   format_string(lab->arena, "it cannot be started; see --run%s",
                                 log_of_step(lab, job, step)));
        read_time(lab, &behaviour, step, run);
        const char *problem = run->fault ? NULL : reference_learn(&lab->reference, &behaviour);
        if (problem)
            diag_error(&lab->program->context->diags, nowhere, "%s", problem);
    }
    arena_free(&scratch);
    if (run->fault) {
        const int length = (int)strcspn(run->fault, "\n");
        diag_error(&lab->program->context->diags, nowhere,
                   "the original program is no use as it is: %.*s", length, run->fault);
        if (run->fault[length])
            text_format(&lab->program->context->diags.text, "%s\n", run->fault + length + 1);
    }
    return !lab->program->context->diags.failed;
}

static bool learn(Lab *lab, Runs *runs, StepKind kind)
{
    Job job;
    if (!make_job(lab, runs, &job))
        return false;
    JobStep *steps = job.steps.items + job.steps.count - runs->count;
    for (size_t i = 0; i < runs->count; i++) {
        steps[i].kind = kind;
        steps[i].limit *= kind == STEP_SLOWED ? 3 : 1;
    }
    bool is_learnt = launch_jobs(lab->program, &job, 1);
    for (size_t i = 0; i < runs->count && is_learnt; i++)
        is_learnt = learn_from(lab, &job, &steps[i], &runs->items[i]);
    if (is_learnt && lab->reference.status && kind == STEP_RUN) {
        diag_warning(
            &lab->program->context->diags, nowhere,
            "the original exits with status %d; if it needs arguments or files, give --run",
            lab->reference.status);
        const char *log = log_of_step(lab, &job, &steps[0]);
        if (*log)
            text_format(&lab->program->context->diags.text, "%s\n", log + 1);
    }
    lab->cores = lab->cores ? lab->cores : job.cores;
    tree_remove(job.folder);
    return is_learnt;
}

/* Quick runs may all print the same date, or the same rounded time. So before the first difference
 * is believed, the original runs once more: in another second, and slowly. */
static void look_again(Lab *lab)
{
    lab->has_looked_again = true;
    sleep_for(lab->opened_at + 1 - seconds_now());
    const size_t compared = reference_count_compared(&lab->reference);
    if (learn(lab, &(Runs){&(Run){.variant = lab->original}, 1, 1}, STEP_SLOWED) &&
        reference_count_compared(&lab->reference) < compared)
        list_omissions(lab);
}

/* Judging */

/* Another compiler may round differently, so only the detector's word counts. */
static void judge_sanitized(const Lab *lab, const Behaviour *behaviour, Run *run)
{
    assert(behaviour->channels.count > STANDARD_ERROR);
    const char *summary = strstr(behaviour->channels.items[STANDARD_ERROR].content.bytes,
                                 "SUMMARY: ThreadSanitizer: data race");
    if (summary || (behaviour->status == RACE_FOUND && lab->reference.status != RACE_FOUND))
        settle(run, FATE_RACES, "ThreadSanitizer finds a data race");
    else if (behaviour->status != lab->reference.status)
        settle(run, FATE_WRONG, reference_compare(&lab->reference, behaviour));
    else
        settle(run, FATE_RIGHT, NULL);
}

static void judge(Lab *lab, const Job *job, const JobStep *step, Run *run)
{
    if (find_mishap(lab, job, step, run))
        return;
    Arena scratch = {0};
    const Behaviour behaviour = read_behaviour(lab, &scratch, job, step);
    if (run->variant->kind == BUILD_SANITIZED) {
        judge_sanitized(lab, &behaviour, run);
    } else {
        const char *difference = reference_compare(&lab->reference, &behaviour);
        if (difference && !run->is_meant_to_fail && !lab->has_looked_again &&
            behaviour.status == lab->reference.status) {
            look_again(lab);
            difference = reference_compare(&lab->reference, &behaviour);
        }
        /* A second look that was cut short has cleared nothing up. */
        settle(run,
               !difference        ? FATE_RIGHT
               : is_interrupted() ? FATE_NOT_RUN
                                  : FATE_WRONG,
               difference);
        read_time(lab, &behaviour, step, run);
    }
    arena_free(&scratch);
}

bool lab_perform(Lab *lab, Runs *series, size_t count)
{
    Job *jobs = ARENA_ARRAY(lab->arena, Job, count);
    for (size_t i = 0; i < count; i++)
        if (!make_job(lab, &series[i], &jobs[i]))
            return false;
    launch_jobs(lab->program, jobs, count);
    for (size_t i = 0; i < count; i++) {
        const JobStep *steps = jobs[i].steps.items + jobs[i].steps.count - series[i].count;
        for (size_t k = 0; jobs[i].cores && k < series[i].count; k++)
            judge(lab, &jobs[i], &steps[k], &series[i].items[k]);
        FOR_EACH(const Run, run, series[i])
            if (run->fate == FATE_NOT_BUILT)
                workspace_discard(run->variant);
        tree_remove(jobs[i].folder);
    }
    return !is_interrupted() && !lab->program->context->diags.failed;
}

const Run *first_failure(const Runs *runs)
{
    FOR_EACH(const Run, run, *runs)
        if (run->fate != FATE_RIGHT)
            return run;
    return NULL;
}

const char *describe_failure(const Lab *lab, const Run *run)
{
    return run->fate == FATE_NOT_BUILT || !run->threads
               ? run->fault
               : format_string(lab->arena, "on %d thread%s, %s", run->threads,
                               run->threads == 1 ? "" : "s", run->fault);
}

/* Opening and closing */

static const regex_t *compile_pattern(Lab *lab, const char *pattern)
{
    regex_t *compiled = ARENA_NEW(lab->arena, regex_t);
    if (regcomp(compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return NULL; /* the options have been checked, so only for want of memory */
    VEC_PUSH(lab->arena, lab->reference.ignored, compiled);
    return compiled;
}

static int usual_threads(const Lab *lab)
{
    const char *wish = getenv("OMP_NUM_THREADS");
    const long wished = wish ? strtol(wish, NULL, 10) : 0;
    return lab->options->threads                 ? (int)lab->options->threads
           : wished > 0 && wished <= MAX_THREADS ? (int)wished
                                                 : lab->cores;
}

/* Short runs are the noisiest, and the cheapest to repeat: the original gets a second in all. */
static int usual_rounds(const Lab *lab)
{
    return lab->options->rounds
               ? (int)lab->options->rounds
               : (int)fmin(fmax(1 / lab->serial_wall_seconds, LEAST_ROUNDS), MOST_ROUNDS);
}

/* A pipe that is merely open, as under many a script, does not count. */
static bool is_given_input(void)
{
    struct stat input;
    struct pollfd waiting = {.fd = STDIN_FILENO, .events = POLLIN};
    if (fstat(STDIN_FILENO, &input) != 0)
        return false;
    return S_ISREG(input.st_mode)
               ? input.st_size > 0
               : S_ISFIFO(input.st_mode) && poll(&waiting, 1, 0) > 0 && (waiting.revents & POLLIN);
}

bool lab_open(Lab *lab, const Program *program, Text *report)
{
    Arena *arena = program->context->arena;
    const TrialOptions *options = &program->options.trial;
    *lab =
        (Lab){program,
              arena,
              options,
              .report = report,
              .original = original_variant(program),
              .reference = {
                  arena, {options->relative_tolerance, options->absolute_tolerance}, .status = 0}};
    hold_interruptions();
    if (is_given_input())
        diag_warning(&program->context->diags, nowhere,
                     "the program does not get this standard input; use --run './a.out < FILE'");
    FOR_EACH(const char *const, pattern, options->ignored)
        compile_pattern(lab, *pattern);
    lab->timer = options->timer ? compile_pattern(lab, options->timer) : NULL;

    Runs runs = {0};
    for (int i = 0; i < LEARNING_RUNS; i++)
        VEC_PUSH(arena, runs, (Run){.variant = lab->original});
    if (!workspace_open(&lab->workspace, program) || !learn(lab, &runs, STEP_RUN))
        return false;
    lab->opened_at = seconds_now();
    lab->threads = usual_threads(lab);
    Sample times = {0};
    FOR_EACH(const Run, run, runs) {
        VEC_PUSH(arena, times, run->seconds);
        lab->serial_wall_seconds = fmax(lab->serial_wall_seconds, run->wall_seconds);
    }
    lab->serial_seconds = summarize(arena, &times).median;
    lab->rounds = usual_rounds(lab);
    list_omissions(lab);
    return true;
}

void lab_close(Lab *lab)
{
    workspace_close(&lab->workspace);
    FOR_EACH(const regex_t *const, pattern, lab->reference.ignored)
        regfree((regex_t *)*pattern);
    flush_messages(&lab->program->context->diags, &lab->shows_progress);
    release_interruptions();
}
