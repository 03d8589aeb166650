#include "driver/tune/finals.h"

#include "driver/tune/speculation.h"
#include "driver/verify/check.h"

#include <math.h>

static bool has_stopped(const Lab *lab)
{
    return is_interrupted() || lab->program->context->diags.failed;
}

static const char *describe(const Ledger *ledger, const Variant *variant)
{
    const StringVec changes = ledger_changes(ledger, variant);
    return join_strings(ledger->lab->arena, &changes, "; ");
}

static void say_rejection(const Ledger *ledger, const Variant *variant, const Run *failure)
{
    lab_say(ledger->lab, "rejected [%s]: %s", describe(ledger, variant),
            describe_failure(ledger->lab, failure));
}

static bool is_sound(const Ledger *ledger, Variant *variant)
{
    const Run *failure = NULL;
    if (!check_variant(ledger->lab, variant, &failure) ||
        (!failure && !check_speculations(ledger->lab, variant, &failure)))
        return false;
    if (failure)
        say_rejection(ledger, variant, failure);
    return !failure;
}

static double median_of(const Lab *lab, const Contestant *contestant)
{
    return summarize(lab->arena, &contestant->seconds).median;
}

/* Takes it out of the running. NULL if none is left that beats the first. */
static Contestant *take_best(const Lab *lab, Contestant *field, size_t count, bool *is_taken)
{
    Contestant *best = NULL;
    for (size_t i = 1; i < count; i++)
        if (!is_taken[i] && !field[i].failure &&
            beats_noise(summarize_gain(lab->arena, &field[0].seconds, &field[i].seconds)) &&
            (!best || median_of(lab, &field[i]) < median_of(lab, best)))
            best = &field[i];
    if (best)
        is_taken[best - field] = true;
    return best;
}

static void say_winner(const Ledger *ledger, const Contestant *baseline, const Contestant *winner)
{
    Lab *lab = ledger->lab;
    const Summary gain = summarize_gain(lab->arena, &baseline->seconds, &winner->seconds);
    lab_say(lab,
            "the tuned plan takes %.4g s, and the default %.4g s: %.2f times as fast (%.2f to %.2f "
            "in %zu rounds), and %.2f times the original",
            median_of(lab, winner), median_of(lab, baseline), gain.median, gain.least,
            gain.greatest, winner->seconds.count, lab->serial_seconds / median_of(lab, winner));
    const StringVec changes = ledger_changes(ledger, winner->variant);
    FOR_EACH(const char *const, change, changes)
        lab_say(lab, "    %s", *change);
}

Variant *hold_finals(Ledger *ledger)
{
    Lab *lab = ledger->lab;
    const PlanTrial *baseline = ledger->baseline;
    Contestant field[1 + MAX_FINALISTS] = {{baseline->variant, .threads = lab->threads}};
    size_t count = 1;
    FOR_EACH(PlanTrial *const, trial, ledger->measured)
        if (count < COUNT_OF(field) && (*trial)->seconds < baseline->seconds)
            field[count++] = (Contestant){(*trial)->variant, .threads = lab->threads};
    if (has_stopped(lab) || (count > 1 && !time_in_turns(lab, field, count)))
        return NULL;
    if (field[0].failure) {
        lab_say(lab, "FAILED: %s", describe_failure(lab, field[0].failure));
        diag_error(&lab->program->context->diags, (Span){0},
                   "the default plan fails now and then; try 'c2omp verify --races'");
        return NULL;
    }
    for (size_t i = 1; i < count; i++)
        if (field[i].failure)
            say_rejection(ledger, field[i].variant, field[i].failure);
    bool is_taken[COUNT_OF(field)] = {0};
    for (const Contestant *best;
         !has_stopped(lab) && (best = take_best(lab, field, count, is_taken));)
        if (is_sound(ledger, best->variant)) {
            say_winner(ledger, &field[0], best);
            return best->variant;
        }
    if (has_stopped(lab))
        return NULL;
    const double seconds = count > 1 ? median_of(lab, &field[0]) : baseline->seconds;
    lab_say(lab,
            "the default plan stays, as none beats it by more than the noise: %.4g s, %.2f times "
            "as fast as the original",
            seconds, lab->serial_seconds / seconds);
    return baseline->variant;
}

Variant *fastest_sound_trial(Ledger *ledger)
{
    Lab *lab = ledger->lab;
    FOR_EACH(PlanTrial *const, trial, ledger->measured)
        if (isfinite((*trial)->seconds) && !has_stopped(lab) &&
            is_sound(ledger, (*trial)->variant)) {
            lab_say(lab, "the best trial took %.4g s: %.2f times as fast as the original",
                    (*trial)->seconds, lab->serial_seconds / (*trial)->seconds);
            return (*trial)->variant;
        }
    if (has_stopped(lab))
        return NULL;
    lab_say(lab, "no trial is right, so all loops stay serial");
    return ledger->baseline->variant;
}

Variant *defend_title(Ledger *ledger, Variant *saved)
{
    Lab *lab = ledger->lab;
    Contestant field[] = {{saved, .threads = lab->threads},
                          {.variant = lab->original},
                          {ledger->baseline->variant, .threads = lab->threads}};
    const size_t count = COUNT_OF(field) - (saved == ledger->baseline->variant);
    if (!is_sound(ledger, saved) || !time_in_turns(lab, field, count))
        return NULL;
    if (field[0].failure) {
        say_rejection(ledger, saved, field[0].failure);
        return NULL;
    }
    const Contestant *rival = take_best(lab, field, count, (bool[COUNT_OF(field)]){0});
    if (rival)
        lab_say(lab, "the saved plan has stopped being best: it takes %.4g s, and the %s %.4g s",
                median_of(lab, &field[0]), rival->threads ? "default" : "original",
                median_of(lab, rival));
    else
        lab_say(lab,
                "the saved plan is still best, so there is no search: %.4g s, %.2f times as fast "
                "as the original",
                median_of(lab, &field[0]), lab->serial_seconds / median_of(lab, &field[0]));
    return rival ? NULL : saved;
}
