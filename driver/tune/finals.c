#include "driver/tune/finals.h"

#include "driver/tune/speculation.h"
#include "driver/verify/check.h"

#include <math.h>

enum { MAX_BOUTS = 3 };

static bool has_stopped(const Lab *lab)
{
    return is_interrupted() || lab->program->context->diags.failed;
}

static const char *describe(const Ledger *ledger, const Variant *variant)
{
    const StringVec changes = ledger_changes(ledger, variant);
    return join_strings(ledger->lab->arena, &changes, "; ");
}

static void reject(Ledger *ledger, const Variant *variant, const Run *failure)
{
    ledger_reject(ledger, variant);
    lab_say(ledger->lab, "rejected [%s]: %s", describe(ledger, variant),
            describe_failure(ledger->lab, failure));
}

static bool is_sound(Ledger *ledger, Variant *variant)
{
    const Run *failure = NULL;
    if (!check_variant(ledger->lab, variant, &failure) ||
        (!failure && !check_speculations(ledger->lab, variant, &failure)))
        return false;
    if (failure)
        reject(ledger, variant, failure);
    return !failure;
}

static double median_of(const Lab *lab, const Contestant *contestant)
{
    return summarize(lab->arena, &contestant->seconds).median;
}

static Summary gain_of(const Lab *lab, const Contestant *holder, const Contestant *challenger)
{
    return summarize_gain(lab->arena, &holder->seconds, &challenger->seconds);
}

/* Takes it out of the running. NULL if none is left whose gain over the first passes the test. */
static Contestant *take_best(const Lab *lab, Contestant *field, size_t count, bool *is_taken,
                             bool (*test)(Summary gain))
{
    Contestant *best = NULL;
    for (size_t i = 1; i < count; i++)
        if (!is_taken[i] && !field[i].failure && test(gain_of(lab, &field[0], &field[i])) &&
            (!best || median_of(lab, &field[i]) < median_of(lab, best)))
            best = &field[i];
    if (best)
        is_taken[best - field] = true;
    return best;
}

static bool check_steady(Lab *lab, const Contestant *baseline)
{
    if (baseline->failure) {
        lab_say(lab, "FAILED: %s", describe_failure(lab, baseline->failure));
        diag_error(&lab->program->context->diags, (Span){0},
                   "the default plan fails now and then; try 'c2omp verify --races'");
    }
    return !baseline->failure;
}

/* The best of the finalists was chosen for its times, so it needs new ones to prove anything. While
 * it leads but not clearly, there are more rounds. */
static bool wins_duel(Ledger *ledger, Contestant pair[2])
{
    Lab *lab = ledger->lab;
    for (int bout = 0; bout < MAX_BOUTS && (!bout || seconds_now() < ledger->deadline); bout++) {
        if (!time_in_turns(lab, pair, 2) || !check_steady(lab, &pair[0]))
            return false;
        if (pair[1].failure) {
            reject(ledger, pair[1].variant, pair[1].failure);
            return false;
        }
        const Summary gain = gain_of(lab, &pair[0], &pair[1]);
        if (beats_noise(gain) || !is_worth_having(gain))
            return beats_noise(gain);
    }
    return false;
}

static void say_winner(const Ledger *ledger, const Contestant *baseline, const Contestant *winner)
{
    Lab *lab = ledger->lab;
    const Summary gain = gain_of(lab, baseline, winner);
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
    if (has_stopped(lab) || (count > 1 && !time_in_turns(lab, field, count)) ||
        !check_steady(lab, &field[0]))
        return NULL;
    for (size_t i = 1; i < count; i++)
        if (field[i].failure)
            reject(ledger, field[i].variant, field[i].failure);
    bool is_taken[COUNT_OF(field)] = {0};
    for (const Contestant *best;
         !has_stopped(lab) && (best = take_best(lab, field, count, is_taken, is_worth_having));) {
        if (!is_sound(ledger, best->variant))
            continue;
        Contestant pair[] = {{baseline->variant, .threads = lab->threads},
                             {best->variant, .threads = lab->threads}};
        if (wins_duel(ledger, pair)) {
            say_winner(ledger, &pair[0], &pair[1]);
            return best->variant;
        }
        if (!pair[1].failure)
            break;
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
    if (!is_sound(ledger, saved))
        return NULL;
    const Contestant *rival = NULL;
    bool is_open = true;
    for (int bout = 0; bout < MAX_BOUTS && is_open; bout++) {
        if (!time_in_turns(lab, field, count))
            return NULL;
        if (field[0].failure) {
            reject(ledger, saved, field[0].failure);
            return NULL;
        }
        rival = take_best(lab, field, count, (bool[COUNT_OF(field)]){0}, beats_noise);
        is_open = !rival && seconds_now() < ledger->deadline &&
                  take_best(lab, field, count, (bool[COUNT_OF(field)]){0}, is_worth_having);
    }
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
