#include "driver/verify/blame.h"

#include "driver/openacc.h"
#include "driver/plan/replay.h"
#include "emitter/blocking/blocking.h"
#include "emitter/outcome/outcome.h"

#include <string.h>

/* A race may well spare a single run. */
enum { TRIES = 3 };

typedef struct {
    const Translation *file;
    const Site *site;
} Suspect;

typedef struct {
    Lab *lab;
    const Program *program;
    const Run *failure;
    VEC(Suspect) suspects;
    const Run *last_failure; /* NULL if the last attempt was right */
} Inquiry;

static bool is_changed(const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    return choice->option->kind != OPTION_SERIAL || choice->recipe || choice->fusion ||
           blocking_in_force(plan, site);
}

/* The first `count` suspects stay as they were, and all other loops are serial. */
static Pins pins_for(const Inquiry *inquiry, size_t count)
{
    Pins pins = {0};
    size_t kept = 0;
    FOR_EACH(const Translation, file, inquiry->program->translations)
        for (size_t i = 0; file->is_translated && i < file->sites->all.count; i++) {
            const Site *site = file->sites->all.items[i];
            const bool is_kept = kept < count && inquiry->suspects.items[kept].site == site;
            kept += is_kept;
            VEC_PUSH(inquiry->lab->arena, pins,
                     is_kept ? pin_of_site(file, site) : serial_pin(file, site));
        }
    return pins;
}

static bool attempt(Inquiry *inquiry, size_t count)
{
    Lab *lab = inquiry->lab;
    const Pins pins = pins_for(inquiry, count);
    Variant *variant = translated_variant(lab->program, &pins);
    if (!variant)
        return false;
    variant->kind = inquiry->failure->variant->kind;
    Runs runs = {0};
    for (int i = 0; i < (variant->kind == BUILD_SANITIZED ? 1 : TRIES); i++)
        VEC_PUSH(lab->arena, runs, (Run){variant, .threads = inquiry->failure->threads});
    const bool is_done = lab_perform(lab, &runs, 1);
    workspace_discard(variant);
    inquiry->last_failure = first_failure(&runs);
    return is_done;
}

/* The error belongs to the lab's own program, which has read the same files. */
static Span in_own_context(const Inquiry *inquiry, Position position)
{
    const Source *source = source_at(&inquiry->program->context->sources, position);
    FOR_EACH(Source *const, own, inquiry->lab->program->context->sources.files)
        if (source && strcmp((*own)->path, source->path) == 0 && (*own)->size == source->size) {
            const Position same = position - source->base + (*own)->base;
            return (Span){same, same};
        }
    return (Span){0};
}

static void accuse(const Inquiry *inquiry, Suspect suspect)
{
    Diagnostics *diags = &inquiry->lab->program->context->diags;
    const Outcome outcome = site_outcomes(suspect.file).items[suspect.site->number];
    diag_error(diags, in_own_context(inquiry, outcome.keyword),
               "the translation fails because of this loop, %s", outcome.site);
    diag_note(diags, (Span){0}, "%s", outcome.reason);
    FOR_EACH(const Assertion *const, assertion, outcome.assertions)
        diag_note(diags, in_own_context(inquiry, (*assertion)->span.begin), "is '%s' true?",
                  (*assertion)->text);
    if (!outcome.assertions.count && inquiry->failure->fate == FATE_WRONG)
        diag_note(diags, (Span){0},
                  "if only last digits differ, or a number near 0, see --tolerance and --fp; if "
                  "the line is a timing, "
                  "see --ignore");
}

void blame_a_loop(Lab *lab, const Program *program, const Run *failure)
{
    Diagnostics *diags = &lab->program->context->diags;
    lab_say(lab, "FAILED: %s", describe_failure(lab, failure));
    Inquiry inquiry = {lab, program, .failure = failure};
    FOR_EACH(const Translation, file, program->translations)
        for (size_t i = 0; file->is_translated && i < file->sites->all.count; i++)
            if (is_changed(file->plan, file->sites->all.items[i]))
                VEC_PUSH(lab->arena, inquiry.suspects, (Suspect){file, file->sites->all.items[i]});

    if (!attempt(&inquiry, 0))
        return;
    if (inquiry.last_failure || !inquiry.suspects.count) {
        diag_error(diags, (Span){0},
                   "the translation fails, but no loop is to blame: with all of them serial, it %s",
                   inquiry.last_failure ? "still does" : "is the same program, and passes");
        return;
    }
    size_t right = 0, wrong = inquiry.suspects.count;
    bool has_failed_again = false;
    while (right + 1 < wrong || (!has_failed_again && right < wrong)) {
        const size_t middle = (right + wrong + 1) / 2;
        if (!attempt(&inquiry, middle))
            return;
        has_failed_again |= inquiry.last_failure != NULL;
        *(inquiry.last_failure ? &wrong : &right) = middle;
    }
    if (has_failed_again)
        accuse(&inquiry, inquiry.suspects.items[wrong - 1]);
    else
        diag_error(diags, (Span){0},
                   "the translation fails only now and then, so no loop could be singled out; try "
                   "--races");
}
