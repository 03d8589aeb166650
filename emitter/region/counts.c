#include "emitter/region/counts.h"

#include "emitter/prologue/helpers.h"
#include "emitter/region/disturbance.h"
#include "emitter/text/lines.h"
#include "transform/region/passes.h"

static bool is_written_in_passes(const Plan *plan, const Site *site)
{
    const Choice *choice = &plan->choices[site->number];
    return choice->option->passes && !choice->recipe && !choice->fusion &&
           !is_disturbed(plan, site, choice->option);
}

/* Then braces would end their scope, and the file's C lets ours stand among statements. */
static bool has_declarations_between(const Handover *handover)
{
    for (const Node *node = handover->histogram->loop->node; node != handover->scatter->loop->node;
         node = node->next)
        if (node->kind == NODE_DECLARATION)
            return true;
    return false;
}

const Option *hand_on_counts(Edits *edits, Prologue *prologue, const Plan *plan, const Site *site,
                             const Option *option)
{
    const Handover *handover = option->passes ? option->passes->handover : NULL;
    if (!handover || plan->sites->device || !is_written_in_passes(plan, handover->histogram) ||
        !is_written_in_passes(plan, handover->scatter))
        return option;
    Arena *arena = prologue->arena;
    Passes *passes = arena_copy(arena, option->passes, sizeof *passes);
    passes->counts = format_string(arena, "c2omp_counts%zu", handover->histogram->number);
    const char *tally = helper_tally(prologue, passes->sum->total->type);
    const bool has_braces = !has_declarations_between(handover);
    const Position at = site == handover->histogram ? site->start : site->bytes.end;
    Lines lines = lines_at(prologue->unit, site->loop, site->start);
    if (site == handover->histogram) {
        text_format(&lines.text, "%s%s %s;", has_braces ? "{ " : "", tally, passes->counts);
        lines_add(&lines, "%s.c2omp_blocks = %s.c2omp_lowest = %s.c2omp_highest = 0;",
                  passes->counts, passes->counts, passes->counts);
        lines_resume(&lines, at);
    } else {
        lines_add(&lines, "%s_free(&%s);%s", tally, passes->counts, has_braces ? " }" : "");
        lines_finish(&lines, at);
    }
    edits_add(arena, edits, (Span){at, at}, lines.text.bytes);
    Option *named = arena_copy(arena, option, sizeof *option);
    named->passes = passes;
    return named;
}
