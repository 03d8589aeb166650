#include "driver/calibrate/stopwatch.h"

#include "driver/calibrate/entrants.h"
#include "driver/files/output.h"
#include "driver/files/tree.h"
#include "driver/files/words.h"
#include "driver/trial/launcher.h"
#include "emitter/prologue/template.h"
#include "support/embedded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZES_PER_KERNEL = 10,
    LEAST_SIZE = 5,
    MOST_ELEMENTS = 4 << 20,
    MOST_TEAMS = 2000, /* a plan that starts more would use up the budget */
};

/* In operations. The sizes of a kernel are spread evenly over the logarithms between. */
static const double LEAST_WORK = 500, MOST_WORK = 6e7;

/* As a logarithm: how far a size may be from the middle of its fellows. */
static const double LOPSIDEDNESS = 2;

static const double STEP_LIMIT = 300;

static const Span nowhere = {0};

/* Running */

/* Gives what the last step printed, or NULL. `what` names the steps in an error. */
static const Source *perform(Workspace *workspace, Context *context, Job *job, const char *what)
{
    const Program *program = workspace->program;
    if (!launch_jobs(program, job, 1))
        return NULL;
    for (size_t i = 0; i < job->steps.count; i++) {
        const JobStep *step = &job->steps.items[i];
        if (step->ending == ENDING_EXITED && !step->status)
            continue;
        diag_error(&context->diags, nowhere, "%s %s%s", what,
                   step->kind == STEP_BUILD        ? "does not build"
                   : step->ending == ENDING_EXITED ? "fails"
                                                   : "takes too long",
                   step->kind == STEP_BUILD ? "; the compiler and its flags are $CC and $CFLAGS"
                                            : "");
        const char *log =
            log_excerpt(context->arena, job_output(context->arena, job, i, STANDARD_ERROR));
        if (*log)
            text_format(&context->diags.text, "%s\n", log + 1);
        return NULL;
    }
    return context_read(
        context, job_output(context->arena, job, job->steps.count - 1, STANDARD_OUTPUT), nowhere);
}

static int count_threads(const TrialOptions *options, int cores)
{
    const char *wish = getenv("OMP_NUM_THREADS");
    int64_t wished = 0;
    return options->threads                                           ? (int)options->threads
           : wish && read_whole_number(wish, 1, MAX_THREADS, &wished) ? (int)wished
                                                                      : cores;
}

bool find_conditions(Workspace *workspace, Conditions *conditions)
{
    static const char command[] =
        "processor=$(sed -n 's/^model name[^:]*: *//p' /proc/cpuinfo | head -1)\n"
        "echo \"${processor:-$(uname -m)}; $(${CC:-cc} --version | head -1); ${CFLAGS:--O2}\"";
    const Options *options = &workspace->program->options;
    Context *context = workspace->program->context;
    Job job = {.folder = workspace_new_folder(workspace)};
    VEC_PUSH(context->arena, job.steps,
             (JobStep){STEP_RUN, job.folder, command, .limit = STEP_LIMIT});
    const Source *said =
        job.folder ? perform(workspace, context, &job, "naming the machine") : NULL;
    if (!said)
        return false;
    Text machine = text_new(context->arena);
    diag_add_printable(&machine, said->bytes, strcspn(said->bytes, "\n"));
    *conditions =
        (Conditions){machine.bytes, options->targets_device,
                     count_threads(&options->trial, job.cores), (uint64_t)options->trial.seed};
    return true;
}

/* Sizes */

typedef struct {
    int sizes[MAX_RANK];
    unsigned entrants; /* a bit for each that runs */
} Contest;

typedef struct {
    Context *context; /* for this kernel alone */
    const Conditions *conditions;
    const char *folder;
    TestKernel kernel;
    Entrants entrants;
    VEC(Contest) contests;
} Meeting;

static Timing describe(const Meeting *meeting, size_t entrant, const int *sizes)
{
    Timing timing = describe_entrant(&meeting->entrants, &meeting->entrants.all.items[entrant],
                                     sizes, meeting->conditions);
    timing.family = meeting->kernel.family;
    timing.kernel = meeting->kernel.number;
    return timing;
}

/* Grows a random shape until it has that much work, or fills the arrays. */
static Contest choose_sizes(Meeting *meeting, double work)
{
    const double growth = 1.1;
    const int rank = family_rank(meeting->kernel.family);
    double shape[MAX_RANK] = {0};
    Contest contest = {{0}, 0}, next = contest;
    for (int i = 0; i < rank; i++) {
        shape[i] = exp(LOPSIDEDNESS * 2 * (random_fraction(&meeting->kernel.random) - 1));
        contest.sizes[i] = LEAST_SIZE;
    }
    for (;;) {
        for (int i = 0; i < rank; i++)
            next.sizes[i] = (int)fmax(shape[i] *= growth, LEAST_SIZE);
        if (elements_needed(&meeting->kernel, next.sizes) > MOST_ELEMENTS ||
            describe(meeting, 0, next.sizes).features.of[FEATURE_WORK] > work)
            return contest;
        contest = next;
    }
}

static void choose_contests(Meeting *meeting)
{
    for (int i = 0; i < SIZES_PER_KERNEL; i++) {
        const double place = (i + random_fraction(&meeting->kernel.random)) / SIZES_PER_KERNEL;
        Contest contest = choose_sizes(meeting, LEAST_WORK * pow(MOST_WORK / LEAST_WORK, place));
        for (size_t entrant = 0; entrant < meeting->entrants.all.count; entrant++)
            if (describe(meeting, entrant, contest.sizes).features.of[FEATURE_TEAMS] <=
                    MOST_TEAMS &&
                runs_as_planned(&meeting->entrants.all.items[entrant], contest.sizes,
                                meeting->conditions->threads))
                contest.entrants |= 1u << entrant;
        const bool is_new = !meeting->contests.count ||
                            memcmp(&contest, &VEC_LAST(meeting->contests), sizeof contest) != 0;
        if (is_new && contest.entrants & (contest.entrants - 1))
            VEC_PUSH(meeting->context->arena, meeting->contests, contest);
    }
}

/* The program */

static bool write_file(const Meeting *meeting, const char *name, const char *content)
{
    Arena *arena = meeting->context->arena;
    Text text = text_new(arena);
    text_add(&text, content);
    Output output = {format_string(arena, "%s/%s", meeting->folder, name), &text, false};
    return outputs_deliver(meeting->context, &(Outputs){&output, 1, 1});
}

static bool write_program(const Meeting *meeting)
{
    Arena *arena = meeting->context->arena;
    Text names = text_new(arena), timer = text_new(arena);
    for (size_t i = 0; i < meeting->entrants.all.count; i++) {
        text_separate(&names, ", ");
        text_format(&names, "plan_%02zu", i);
        if (!write_file(meeting, format_string(arena, "plan-%02zu.c", i),
                        format_string(arena, "#define kernel plan_%02zu\n%s", i,
                                      meeting->entrants.all.items[i].text.bytes)))
            return false;
    }
    template_fill(&timer, embedded_text("calibration/timer.c"),
                  (Hole[]){{"HOLE_REAL", meeting->kernel.real},
                           {"HOLE_PLANS", names.bytes},
                           {"HOLE_NEEDS_DEVICE", meeting->conditions->is_for_device ? "1" : "0"},
                           {"HOLE_NEEDS_KEYS", strstr(meeting->kernel.text, "keys[") ? "1" : "0"},
                           {0}});
    return write_file(meeting, "timer.c", timer.bytes);
}

/* Threads that stay on their cores give steadier times. */
static Job make_job(const Meeting *meeting)
{
    static const char build[] =
        "for file in timer.c plan-*.c; do ${CC:-cc} ${CFLAGS:--O2} -fopenmp -c $file & done\n"
        "wait; ${CC:-cc} ${CFLAGS:--O2} -fopenmp timer.o plan-*.o -lm -o a.out";
    Arena *arena = meeting->context->arena;
    Text run = text_new(arena);
    text_format(&run,
                "unset OMP_THREAD_LIMIT; export OMP_NUM_THREADS=%d OMP_DYNAMIC=false "
                "OMP_PROC_BIND=${OMP_PROC_BIND:-true}; exec ./a.out",
                meeting->conditions->threads);
    FOR_EACH(const Contest, contest, meeting->contests)
        text_format(&run, " %d,%d,%d,%.0f,%u", contest->sizes[0], contest->sizes[1],
                    contest->sizes[2], elements_needed(&meeting->kernel, contest->sizes),
                    contest->entrants);
    Job job = {.folder = meeting->folder};
    VEC_PUSH(arena, job.steps, (JobStep){STEP_BUILD, job.folder, build, .limit = STEP_LIMIT});
    VEC_PUSH(arena, job.steps, (JobStep){STEP_RUN, job.folder, run.bytes, .limit = STEP_LIMIT});
    return job;
}

static bool read_times(const Meeting *meeting, const Source *said, Timings *timings)
{
    Arena *arena = meeting->context->arena;
    if (said->line_starts.count < meeting->contests.count)
        return false;
    for (size_t i = 0; i < meeting->contests.count; i++) {
        const Contest *contest = &meeting->contests.items[i];
        const Words words = words_of_line(arena, said, (unsigned)i + 1);
        if (words.count != meeting->entrants.all.count)
            return false;
        for (size_t entrant = 0; entrant < words.count; entrant++) {
            if (!(contest->entrants >> entrant & 1))
                continue;
            VEC_PUSH(arena, *timings, describe(meeting, entrant, contest->sizes));
            if (!read_real_number(words.items[entrant].text, 1e-12, STEP_LIMIT,
                                  &VEC_LAST(*timings).seconds))
                return false;
        }
    }
    return true;
}

static bool hold_meeting(Workspace *workspace, Meeting *meeting, Text *rows)
{
    Context *context = meeting->context;
    const TestKernel *kernel = &meeting->kernel;
    if (!write_file(meeting, "kernel.c", kernel->text) ||
        !find_entrants(context, format_string(context->arena, "%s/kernel.c", meeting->folder),
                       meeting->conditions, &meeting->entrants))
        return false;
    if (meeting->entrants.all.count < 2)
        return true;
    choose_contests(meeting);
    const char *name = format_string(context->arena, "kernel %d of the family '%s'", kernel->number,
                                     family_name(kernel->family));
    Job job = make_job(meeting);
    const Source *said = write_program(meeting) ? perform(workspace, context, &job, name) : NULL;
    Timings timings = {0};
    if (said && read_times(meeting, said, &timings))
        samples_write_rows(rows, &timings);
    else if (said)
        diag_error(&context->diags, nowhere, "%s does not print its times", name);
    return said && !context->diags.failed;
}

bool time_kernel(Workspace *workspace, const Conditions *conditions, Family family, int number,
                 Text *rows)
{
    Arena scratch = {0};
    Meeting meeting = {context_new(&scratch), conditions, workspace_new_folder(workspace),
                       .kernel = make_kernel(&scratch, family, number, conditions->seed)};
    const bool is_timed = meeting.folder && hold_meeting(workspace, &meeting, rows);
    if (meeting.context->diags.failed) {
        Diagnostics *diags = &workspace->program->context->diags;
        text_add(&diags->text, meeting.context->diags.text.bytes);
        diags->failed = true;
    }
    if (meeting.folder)
        tree_remove(meeting.folder);
    arena_free(&scratch);
    return is_timed;
}
