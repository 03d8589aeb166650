#include "driver/calibrate/command.h"

#include "driver/calibrate/collection.h"
#include "driver/calibrate/model_file.h"
#include "driver/calibrate/score.h"
#include "driver/files/output.h"
#include "driver/files/path.h"
#include "driver/trial/process.h"
#include "driver/trial/progress.h"

#include <math.h>

/* Of the budget, a share is left for training, up to some seconds. */
static const double TRAINING_SHARE = 0.1, LONGEST_TRAINING = 30;

static const Span nowhere = {0};

typedef struct {
    Diagnostics *diags;
    bool shows_progress;
} Watch;

static void show_training(void *closure, double share)
{
    Watch *watch = closure;
    show_progress(watch->diags, &watch->shows_progress,
                  format_string(watch->diags->text.arena, "training: %.0f%%", 100 * share));
}

/* It reads the file even if it has just written it, so that --retrain gives the same model. */
static bool train(const Program *program, const char *samples_path, const FamilySet *held_out)
{
    Context *context = program->context;
    Arena *arena = context->arena;
    const uint64_t seed = (uint64_t)program->options.trial.seed;
    Samples samples;
    if (!samples_read(context, samples_path, &samples))
        return false;
    const Split split = split_timings(arena, &samples.timings, held_out, seed);
    if (!split.training.count || !(split.test.count + split.held_out.count)) {
        diag_error(&context->diags, nowhere,
                   "'%s' has too few kernels to %s a model; go on with more --budget, or change "
                   "--families or --hold-out",
                   samples_path, split.training.count ? "test" : "train");
        return false;
    }
    const Conditions *conditions = &samples.conditions;
    Model models[MODEL_KIND_COUNT];
    for (ModelKind kind = 0; kind < MODEL_KIND_COUNT; kind++)
        models[kind] = (Model){kind, conditions->machine, conditions->is_for_device,
                               .threads = conditions->threads};
    Watch watch = {&context->diags, false};
    fit_linear(arena, &split, &models[MODEL_LINEAR]);
    fit_network(arena, &split, seed, show_training, &watch, &models[MODEL_NETWORK]);
    flush_messages(&context->diags, &watch.shows_progress);

    Text report = text_new(arena), file = text_new(arena);
    const ModelKind winner = compare_models(&report, models, &split);
    model_file_write(&file, &models[winner], report.bytes);
    Output outputs[] = {{program->options.output, &file, false}, {NULL, &report, false}};
    return outputs_deliver(context, &(Outputs){outputs, COUNT_OF(outputs), COUNT_OF(outputs)});
}

/* What is wrong with the command line, or NULL. */
static const char *problem_with_usage(Context *context, const Options *options,
                                      const char *samples_path)
{
    if (options->inputs.count)
        return "calibrate makes kernels of its own, and takes no FILE";
    if (!options->output)
        return "calibrate needs -o, with a file for the model";
    const Name *identity = path_identity(context, options->output);
    if (identity && identity == path_identity(context, samples_path))
        return "the model and the samples need different files";
    if (is_other_than_model(context->arena, options->output))
        return format_string(context->arena, "'%s' is not a model, so it is not overwritten",
                             options->output);
    return NULL;
}

ExitStatus calibrate_command(Program *program)
{
    Context *context = program->context;
    const Options *options = &program->options;
    const TrialOptions *trial = &options->trial;
    const double deadline =
        seconds_now() + trial->budget - fmin(TRAINING_SHARE * trial->budget, LONGEST_TRAINING);
    const char *samples_path =
        trial->samples
            ? trial->samples
            : format_string(context->arena, "%s.csv", options->output ? options->output : "");
    const char *problem = problem_with_usage(context, options, samples_path);
    if (problem)
        diag_error(&context->diags, nowhere, "%s", problem);
    FamilySet families, held_out = usually_held_out();
    if (problem ||
        !family_set_read(context, "--families", trial->families ? trial->families : "all",
                         &families) ||
        (trial->held_out && !family_set_read(context, "--hold-out", trial->held_out, &held_out)))
        return STATUS_BAD_USAGE;
    const bool is_done =
        check_writable(context, options->output) &&
        (trial->retrains || collect_samples(program, samples_path, &families, deadline)) &&
        train(program, samples_path, &held_out);
    return is_done ? STATUS_SUCCESS : STATUS_FAILURE;
}
