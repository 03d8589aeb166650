#include "driver/verify/command.h"

#include "driver/files/output.h"
#include "driver/openacc.h"
#include "driver/translate.h"
#include "driver/trial/launcher.h"
#include "driver/verify/blame.h"
#include "driver/verify/check.h"
#include "driver/verify/sweep.h"

static void say_agreement(Lab *lab)
{
    const Sample counts = checked_thread_counts(lab);
    Text list = text_new(lab->arena);
    FOR_EACH(const double, count, counts) {
        text_separate(&list, count == &VEC_LAST(counts) ? " and " : ", ");
        text_format(&list, "%.0f", *count);
    }
    const size_t lines = reference_count_compared(&lab->reference);
    lab_say(lab, "the exit status and %zu line%s agree on %s threads", lines, lines == 1 ? "" : "s",
            list.bytes);
    if (lab->archer)
        lab_say(lab, "ThreadSanitizer finds no race");
}

static void say_speed(Lab *lab, const Contestant *original, const Contestant *translation)
{
    const Summary gain = summarize_gain(lab->arena, &original->seconds, &translation->seconds);
    lab_say(lab,
            "speed-up on %d thread%s: %.2f (%.2f to %.2f in %zu round%s), from %.4g s to %.4g s",
            lab->threads, lab->threads == 1 ? "" : "s", gain.median, gain.least, gain.greatest,
            original->seconds.count, original->seconds.count == 1 ? "" : "s",
            summarize(lab->arena, &original->seconds).median,
            summarize(lab->arena, &translation->seconds).median);
}

/* Every run is compared, also those that are only meant to be timed. */
static void verify(Lab *lab, const Offers *offers)
{
    const Program *program = lab->program;
    Variant *translation =
        translated_variant(program, program->plan ? &program->plan->pins : &(Pins){0});
    const Run *failure = NULL;
    if (!translation || !prepare_checks(lab) || !check_variant(lab, translation, &failure))
        return;
    if (translation->key == lab->original->key && !program_has_openacc(program))
        lab_say(lab, "the translation changes nothing; c2omp --explain says why");
    Contestant pair[] = {{.variant = lab->original}, {translation, .threads = lab->threads}};
    if (!failure && !time_in_turns(lab, pair, COUNT_OF(pair)))
        return;
    if (pair[0].failure) {
        lab_say(lab, "%s", pair[0].failure->fault);
        diag_error(&program->context->diags, (Span){0},
                   "the original does not always agree with itself; see --ignore");
        return;
    }
    failure = failure ? failure : pair[1].failure;
    if (!failure) {
        say_agreement(lab);
        say_speed(lab, &pair[0], &pair[1]);
    }
    if (!failure && lab->options->sweeps && !sweep_threads(lab, translation, offers, &failure))
        return;
    if (failure)
        blame_a_loop(lab, program, failure);
}

ExitStatus verify_command(Program *program)
{
    if (program->options.trial.job)
        return perform_launched_job(program);
    Context *context = program->context;
    Offers offers;
    const ExitStatus status = translate_in_memory(program);
    if (status != STATUS_SUCCESS || !prices_read(context, program->options.trial.prices, &offers))
        return status != STATUS_SUCCESS ? status : STATUS_FAILURE;

    Text report = text_new(context->arena);
    Lab lab;
    if (lab_open(&lab, program, &report))
        verify(&lab, &offers);
    if (context->diags.failed) { /* standard output stays empty, and the error comes last */
        text_add(&report, context->diags.text.bytes);
        context->diags.text = report;
    }
    lab_close(&lab);
    const Outputs outputs = {&(Output){.content = &report}, 1, 1};
    return !context->diags.failed && outputs_deliver(context, &outputs) ? STATUS_SUCCESS
                                                                        : STATUS_FAILURE;
}
