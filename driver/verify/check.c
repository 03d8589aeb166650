#include "driver/verify/check.h"

#include "driver/files/tree.h"
#include "driver/trial/launcher.h"
#include "support/limits.h"
#include "support/system/file.h"

#include <string.h>

enum { OVERSUBSCRIPTION = 4, RACING_THREADS = 4, PROBE_SECONDS = 300 };

static const Span nowhere = {0};

/* Prints the first clang, and its Archer, with which a sanitized program really runs. */
static const char FIND_CLANG[] =
    "versions=; n=30; while [ $n -ge 10 ]; do versions=\"$versions clang-$n\"; n=$((n - 1)); done\n"
    "echo 'int main(void) { return 0; }' > probe.c\n"
    "for clang in ${CLANG:-$versions clang}; do\n"
    "    clang=$(command -v \"$clang\") && tools=$(\"$clang\" -print-resource-dir)/../.. &&\n"
    "    [ -e \"$tools/libarcher.so\" ] && \"$clang\" -fopenmp -fsanitize=thread probe.c && "
    "./a.out &&\n"
    "    printf '%s\\0%s\\0' \"$clang\" \"$tools/libarcher.so\" && exit 0\n"
    "done\n"
    "exit 1\n";

/* A failed build leaves the old ones in the copy. Scripts stay, since they may start a program. */
static const char REMOVE_PROGRAMS[] =
    "find . -type f -perm -100 ! -exec grep -Iq . {} \\; -exec rm -f {} +";

/* Runs it where the trials run. Gives its exit status, or -1 after an error. */
static int probe(Lab *lab, const char *folder, const char *command, Text *output)
{
    Job job = {.folder = workspace_new_folder(&lab->workspace)};
    if (!job.folder)
        return -1;
    VEC_PUSH(lab->arena, job.steps,
             (JobStep){STEP_BUILD, folder ? folder : job.folder, command, .limit = PROBE_SECONDS});
    const bool is_done = launch_jobs(lab->program, &job, 1);
    if (is_done && output)
        file_read(job_output(lab->arena, &job, 0, STANDARD_OUTPUT), MAX_FILE_BYTES, output);
    tree_remove(job.folder);
    return is_done ? job.steps.items[0].status : -1;
}

static bool find_sanitizer(Lab *lab)
{
    Text found = text_new(lab->arena);
    const int status = probe(lab, NULL, FIND_CLANG, &found);
    if (status == 0 && strlen(found.bytes) < found.length) {
        lab->workspace.sanitizing_clang = found.bytes;
        lab->archer = found.bytes + strlen(found.bytes) + 1;
    } else if (status >= 0) {
        diag_warning(&lab->program->context->diags, nowhere,
                     "races are not checked: that needs a clang with OpenMP, ThreadSanitizer and "
                     "libarcher.so, in PATH or in $CLANG");
    }
    return status >= 0;
}

/* Commands that reach an old program, or the user's own by an absolute path, would pass any
 * translation. So they are tried where there is no program to be had from the sources. */
static bool check_runs_copy(Lab *lab)
{
    const size_t count = lab->program->options.inputs.count;
    Variant spoilt = {BUILD_SERIAL, .texts = ARENA_ARRAY(lab->arena, Text, count)};
    for (size_t i = 0; i < count; i++) {
        spoilt.texts[i] = text_new(lab->arena);
        text_add(&spoilt.texts[i], "#error this build is meant to fail\n");
    }
    const char *build = workspace_lay_out(&lab->workspace, &spoilt);
    if (!build)
        return false;
    const int status = probe(lab, spoilt.folder, lab->options->build ? build : "rm -f a.out", NULL);
    Run run = {&spoilt, .is_meant_to_fail = true};
    const bool is_done = status >= 0 &&
                         (status == 0 || probe(lab, spoilt.folder, REMOVE_PROGRAMS, NULL) >= 0) &&
                         lab_perform(lab, &(Runs){&run, 1, 1}, 1);
    workspace_discard(&spoilt);
    if (is_done && run.fate == FATE_RIGHT)
        diag_error(&lab->program->context->diags, nowhere,
                   "the results are the same without the sources, so the translation would go "
                   "untested; %s",
                   !lab->options->build ? "with no --build, the program for --run is ./a.out"
                   : status == 0        ? "--build must compile each FILE, by a relative path"
                                        : "--run must name the program by a relative path");
    return is_done && run.fate != FATE_RIGHT;
}

bool prepare_checks(Lab *lab)
{
    const bool can_tell = lab->workspace.snapshot && reference_count_compared(&lab->reference);
    return (!can_tell || check_runs_copy(lab)) &&
           (!lab->options->checks_races || find_sanitizer(lab));
}

Sample checked_thread_counts(const Lab *lab)
{
    const int most = lab->threads > lab->cores ? lab->threads : lab->cores;
    const int odd = lab->threads < 4 ? 3 : (lab->threads - 1) | 1;
    Sample counts = {0};
    for (int count = 1; count <= most; count++)
        if (count <= 2 || count == odd || count == lab->threads)
            VEC_PUSH(lab->arena, counts, count);
    for (int count = most + 1; count <= 3; count++)
        VEC_PUSH(lab->arena, counts, count);
    const int crowd = OVERSUBSCRIPTION * lab->cores;
    VEC_PUSH(lab->arena, counts, crowd > most ? crowd : most + 1);
    return counts;
}

static bool check_races(Lab *lab, const Variant *variant, const Run **failure)
{
    Variant *sanitized = arena_copy(lab->arena, variant, sizeof *variant);
    sanitized->kind = BUILD_SANITIZED;
    sanitized->folder = NULL;
    Runs runs = {0};
    VEC_PUSH(lab->arena, runs, (Run){sanitized, .threads = RACING_THREADS});
    const bool is_done = lab_perform(lab, &runs, 1);
    workspace_discard(sanitized);
    const Run *run = first_failure(&runs);
    if (is_done && run && run->fate != FATE_RACES) {
        lab_say(lab, "under ThreadSanitizer, %s", run->fault);
        diag_warning(&lab->program->context->diags, nowhere, "races could not be checked");
        lab->archer = NULL;
    }
    *failure = run && run->fate == FATE_RACES ? run : NULL;
    return is_done;
}

bool check_variant(Lab *lab, Variant *variant, const Run **failure)
{
    const Sample counts = checked_thread_counts(lab);
    Runs runs = {0};
    FOR_EACH(const double, count, counts)
        VEC_PUSH(lab->arena, runs, (Run){variant, .threads = (int)*count});
    if (!lab_perform(lab, &runs, 1))
        return false;
    *failure = first_failure(&runs);
    return *failure || !lab->archer || check_races(lab, variant, failure);
}

bool time_in_turns(Lab *lab, Contestant *contestants, size_t count)
{
    Runs runs = {0};
    for (size_t i = 0; i < count * (size_t)lab->rounds; i++) {
        const Contestant *contestant = &contestants[(i + i / count) % count];
        VEC_PUSH(lab->arena, runs, (Run){contestant->variant, .threads = contestant->threads});
    }
    if (!lab_perform(lab, &runs, 1))
        return false;
    for (size_t i = 0; i < runs.count; i++) {
        Contestant *contestant = &contestants[(i + i / count) % count];
        VEC_PUSH(lab->arena, contestant->seconds, runs.items[i].seconds);
        if (runs.items[i].fate != FATE_RIGHT && !contestant->failure)
            contestant->failure = &runs.items[i];
    }
    return true;
}
