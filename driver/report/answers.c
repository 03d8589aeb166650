#include "driver/report/answers.h"

#include "driver/openacc.h"
#include <stdlib.h>
#include <string.h>

static int compare_matches(const void *left, const void *right)
{
    const ReportedMatch *a = left, *b = right;
    if (a->span.begin != b->span.begin)
        return a->span.begin < b->span.begin ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end ? -1 : 1;
    return strcmp(a->rule->id, b->rule->id);
}

ReportedMatch report_proposal(Prologue *scratch, const Proposal *proposal)
{
    const Rule *rule = proposal->rule->rule;
    return (ReportedMatch){rule,
                           proposal->message,
                           proposal->span,
                           proposal->state == PROPOSAL_ACCEPTED,
                           proposal->reason,
                           proposal,
                           proposal->state == PROPOSAL_REFUSED ? (Preview){0}
                                                               : preview_change(scratch, proposal)};
}

static void gather_matches(Arena *arena, Report *report, const Translation *file)
{
    const KernelOutcomes kernels = kernel_outcomes(file->plan);
    FOR_EACH(const KernelOutcome, kernel, kernels)
        VEC_PUSH(arena, report->matches,
                 (ReportedMatch){kernel->rule, kernel->message, kernel->span, kernel->replaced,
                                 .reason = kernel->refusal});
    FOR_EACH(const Finding, finding, file->findings)
        if (!finding->rule->kernel.file)
            VEC_PUSH(arena, report->matches,
                     (ReportedMatch){finding->rule,
                                     finding_fill(file->written, finding, finding->rule->message),
                                     .span = finding->span});
    Prologue scratch = prologue_new(file->sites);
    FOR_EACH(const Proposal, proposal, file->proposals->all)
        VEC_PUSH(arena, report->matches, report_proposal(&scratch, proposal));
}

Report report_gather(Arena *arena, const Program *program)
{
    Report report = {program, .sources = &program->context->sources};
    FOR_EACH(const Translation, file, program->translations) {
        if (!file->is_translated)
            continue;
        const Outcomes loops = file_outcomes(file);
        FOR_EACH(const Outcome, loop, loops)
            VEC_PUSH(arena, report.loops, *loop);
        gather_matches(arena, &report, file);
    }
    if (report.matches.count)
        qsort(report.matches.items, report.matches.count, sizeof(ReportedMatch), compare_matches);
    return report;
}

const char *matched_code(Arena *arena, const Report *report, const ReportedMatch *match)
{
    return arena_string(
        arena, source_bytes(source_at(report->sources, match->span.begin), match->span.begin),
        span_length(match->span));
}

const char *match_remark(Arena *arena, const ReportedMatch *match)
{
    const char *id = match->rule->id;
    if (!match->rule->kernel.file)
        return format_string(arena, "matches rule '%s': %s", id, match->message);
    if (!match->proposal)
        return NULL;
    if (match->proposal->state == PROPOSAL_REFUSED)
        return format_string(arena, "nearly matches rule '%s': %s", id, match->reason);
    return format_string(arena, "rule '%s' %s: %s", id,
                         match->replaced ? "made this change, " ACCEPTED_NOT_PROVED
                                         : "proposes a change",
                         match->message);
}

StringVec match_notes(Arena *arena, const ReportedMatch *match)
{
    StringVec notes = {0};
    if (!match->preview.new_code)
        return notes;
    VEC_PUSH(arena, notes, format_string(arena, "not proved: %s", match->reason));
    if (match->preview.checks)
        VEC_PUSH(arena, notes,
                 format_string(arena, "checked at run time: %s", match->preview.checks));
    return notes;
}

const char *match_advice(Arena *arena, const ReportedMatch *match)
{
    return match->proposal && match->proposal->state == PROPOSAL_OPEN
               ? format_string(arena, "to make it, use --accept=%s or --ask", match->rule->id)
               : NULL;
}

bool is_left_serial(const Outcome *loop)
{
    return strcmp(loop->action, "none") == 0;
}

const char *verdict_meaning(const char *verdict)
{
    static const char *const meanings[][2] = {
        {"independent", "may run at once, given private copies and reductions"},
        {"guarded", "may run at once if a run-time check holds"},
        {"asserted", "may run at once if the assertions are true"},
        {"dependent", "must keep their order"}};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (strcmp(verdict, meanings[i][0]) == 0)
            return meanings[i][1];
    return "do something that c2omp does not understand";
}

static Position position_at(Location where)
{
    const Span line = source_line(where.source, where.line);
    const Position position = line.begin + where.column - 1;
    return position < line.end ? position : line.end;
}

/* It goes by lines and columns, since the passes may have worked on another text than the user's.
 */
Excerpt excerpt_of(const Report *report, Span span)
{
    const Location first = source_locate(report->sources, span.begin);
    if (!first.source)
        return (Excerpt){0};
    Excerpt excerpt = {
        first.source, {position_at(first), position_at(first)}, first.line, first.line};
    const Location last = source_locate(report->sources, span.end > span.begin ? span.end - 1 : 0);
    if (last.source == first.source && position_at(last) >= excerpt.span.begin) {
        excerpt.span.end = position_at(last);
        excerpt.span.end += excerpt.span.end < source_line(last.source, last.line).end;
        excerpt.last_line = last.line;
    }
    return excerpt;
}

Excerpt excerpt_of_loop(const Report *report, const Outcome *loop)
{
    return excerpt_of(report, (Span){loop->keyword, loop->span.end});
}
