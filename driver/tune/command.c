#include "driver/tune/command.h"

#include "driver/files/output.h"
#include "driver/files/path.h"
#include "driver/plan/replay.h"
#include "driver/translate.h"
#include "driver/tune/breeding.h"
#include "driver/tune/finals.h"
#include "driver/tune/profile.h"
#include "driver/verify/blame.h"
#include "driver/verify/check.h"
#include "driver/verify/sweep.h"
#include "support/system/file.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const Span nowhere = {0};

/* It is made only at the end, so what counts is the nearest folder that is there. */
static bool check_folder(Context *context, const char *path)
{
    if (!path)
        return true;
    char *nearest =
        format_string(context->arena, "%s/", path_absolute(context->arena, path, false));
    while (access(nearest, W_OK | X_OK) != 0) {
        if (errno != ENOENT) {
            diag_error(&context->diags, nowhere, "cannot write in '%s': %s", path, strerror(errno));
            return false;
        }
        *strrchr(nearest, '/') = '\0';
        strrchr(nearest, '/')[1] = '\0';
    }
    return true;
}

static Pins serial_pins(Arena *arena, const Program *program)
{
    Pins pins = {0};
    const Workload all = unknown_workload(arena, program);
    FOR_EACH(const LoopUse, use, all.loops)
        VEC_PUSH(arena, pins, serial_pin(use->file, use->site));
    return pins;
}

/* If the default is wrong, then so is an assertion or the tolerance, and no search mends that. */
static bool check_default(Ledger *ledger, const Program *usual)
{
    const Run *failure = NULL;
    if (!check_variant(ledger->lab, ledger->baseline->variant, &failure))
        return false;
    if (failure)
        blame_a_loop(ledger->lab, usual, failure);
    return !failure;
}

static void say_effort(const Ledger *ledger)
{
    Text text = text_new(ledger->lab->arena);
    text_format(&text, "%zu trial%s", ledger->made_count, ledger->made_count == 1 ? "" : "s");
    if (ledger->failed_count)
        text_format(&text, ", of which %zu scored 0", ledger->failed_count);
    if (ledger->recalled_count)
        text_format(&text, ", and %zu from before the interruption", ledger->recalled_count);
    if (ledger->why_closed)
        text_format(&text, "; %s", ledger->why_closed);
    if (!is_interrupted())
        lab_say(ledger->lab, "%s", text.bytes);
}

/* NULL after an error or an interruption. */
static Variant *choose(Ledger *ledger)
{
    Lab *lab = ledger->lab;
    const PlanFile *given = lab->program->plan;
    const bool is_classic = lab->options->is_classic;
    const Program *usual = translate_again(lab->program, lab->arena, &(Pins){0}, false);
    const Pins start = usual && is_classic ? serial_pins(lab->arena, usual) : (Pins){0};
    ledger->baseline = usual ? ledger_enter(ledger, &start) : NULL;
    PlanTrial *saved = given && ledger->baseline ? ledger_enter(ledger, &given->pins) : NULL;
    if (!ledger->baseline || (given && !saved) || !prepare_checks(lab))
        return NULL;

    Variant *champion = given && !given->trials.count && !given->stale_count
                            ? defend_title(ledger, saved->variant)
                            : NULL;
    if (champion || is_interrupted() || (!is_classic && !check_default(ledger, usual)))
        return champion;
    PlanTrial *first[] = {is_classic ? NULL : ledger->baseline, saved};
    ledger_measure(ledger, &(PlanTrials){first, COUNT_OF(first), COUNT_OF(first)});
    if (!is_classic && ledger->baseline->is_measured && isinf(ledger->baseline->seconds))
        diag_error(&lab->program->context->diags, nowhere,
                   "the default plan fails now and then; try 'c2omp verify --races'");
    (is_classic ? search_classically : search_hot_loops)(ledger, usual);
    say_effort(ledger);
    return is_classic ? fastest_sound_trial(ledger) : hold_finals(ledger);
}

static const char *unused_name(Arena *arena)
{
    const char *name = "c2omp.plan";
    for (int number = 2; access(name, F_OK) == 0; number++)
        name = format_string(arena, "c2omp-%d.plan", number);
    return name;
}

static void save_progress(Ledger *ledger)
{
    Lab *lab = ledger->lab;
    const Program *program = lab->program;
    if (!ledger->measured.count) {
        lab_say(lab, "interrupted before the first trial");
        return;
    }
    /* The plan that we were given may be in the same file, and nothing has beaten it yet. */
    const PlanTrial *given = program->plan ? ledger_enter(ledger, &program->plan->pins) : NULL;
    const PlanTrial *best = given && !given->is_measured ? given : ledger_best(ledger);
    const char *path =
        program->options.saved_plan ? program->options.saved_plan : unused_name(lab->arena);
    Text text = text_new(lab->arena);
    ledger->past.pins = best->variant->pins;
    plan_file_write(&text, &ledger->past);
    if (outputs_deliver(program->context, &(Outputs){&(Output){path, &text, false}, 1, 1}))
        lab_say(lab,
                "interrupted; the best plan so far is saved. To go on, run the same command with "
                "--plan=%s",
                shell_word(lab->arena, path));
}

static bool passes_sweep(Lab *lab, Variant *winner, const Program *final, const Offers *offers)
{
    const Run *failure = NULL;
    if (!sweep_threads(lab, winner, offers, &failure))
        return false;
    if (failure)
        blame_a_loop(lab, final, failure);
    return !failure;
}

static bool tune(Lab *lab, double deadline, const Offers *offers)
{
    const Program *program = lab->program;
    Diagnostics *diags = &program->context->diags;
    if (lab->options->speculates && !reference_count_compared(&lab->reference)) {
        diag_error(diags, nowhere, "--speculate judges by results alone, so it needs some");
        return false;
    }
    if (lab->options->jobs > 1 && !lab->options->launcher)
        diag_warning(diags, nowhere,
                     "with no --launcher, the trials of --jobs share this machine and disturb each "
                     "other's times");
    Ledger ledger = ledger_new(lab, deadline, program->plan);
    Variant *winner = choose(&ledger);
    Program *final = winner ? translate_again(program, lab->arena, &winner->pins, true) : NULL;
    /* The page has a chart of the sweep. */
    const bool sweeps = lab->options->sweeps || program->options.report_format == REPORT_HTML;
    const bool is_ready = final && (!sweeps || passes_sweep(lab, winner, final, offers));
    if (is_interrupted())
        save_progress(&ledger);
    if (is_interrupted() || !is_ready)
        return false;
    ledger_keep_for_charts(&ledger, winner);
    final->measurements = &lab->measurements;
    const bool is_delivered = deliver_translation(final);
    text_add(&diags->text, final->context->diags.text.bytes);
    return is_delivered;
}

ExitStatus tune_command(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const double deadline = seconds_now() + options->trial.budget;
    const ExitStatus status = translate_in_memory(program);
    if (status != STATUS_SUCCESS)
        return status;
    Offers offers;
    if (!prices_read(context, options->trial.prices, &offers) ||
        !check_writable(context, options->output) || !check_folder(context, options->out_dir) ||
        !check_writable(context, options->saved_plan) || !check_writable(context, options->report))
        return STATUS_FAILURE;
    Lab lab;
    const bool is_tuned = lab_open(&lab, program, NULL) && tune(&lab, deadline, &offers);
    lab_close(&lab);
    return is_tuned ? STATUS_SUCCESS : STATUS_FAILURE;
}
