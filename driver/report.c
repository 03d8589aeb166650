#include "driver/report.h"

#include "emitter/outcome.h"
#include "emitter/text/change.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

/* A match of any kind of rule. */
typedef struct {
    const Rule *rule;
    const char *message;
    Span span;
    bool replaced;
    const char *reason;       /* why its kernel cannot be used, or why the change is not proved */
    const Proposal *proposal; /* NULL for a search, or where all is proved */
    Preview preview;          /* if the proposal is not refused */
} ReportedMatch;

typedef struct {
    const Sources *sources;
    Outcomes loops;
    VEC(ReportedMatch) matches;
} Report;

static int compare_matches(const void *left, const void *right)
{
    const ReportedMatch *a = left, *b = right;
    if (a->span.begin != b->span.begin)
        return a->span.begin < b->span.begin ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end ? -1 : 1;
    return strcmp(a->rule->id, b->rule->id);
}

static ReportedMatch report_proposal(Prologue *scratch, const Proposal *proposal)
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

static Report gather(Arena *arena, const Program *program)
{
    Report report = {.sources = &program->context->sources};
    FOR_EACH(const Translation, file, program->translations) {
        if (!file->is_translated)
            continue;
        const Outcomes loops = loop_outcomes(file->plan);
        FOR_EACH(const Outcome, loop, loops)
            VEC_PUSH(arena, report.loops, *loop);
        gather_matches(arena, &report, file);
    }
    if (report.matches.count)
        qsort(report.matches.items, report.matches.count, sizeof(ReportedMatch), compare_matches);
    return report;
}

/* Text */

/* A rule's message may span lines, but editors expect one line per remark. */
static void add_message(Text *out, const Report *report, Position position, const char *message)
{
    diag_add_location(out, report->sources, position);
    for (const char *line = message; *line;) {
        const size_t length = strcspn(line, "\r\n");
        diag_add_printable(out, line, length);
        line += length + strspn(line + length, "\r\n");
        text_add_char(out, *line ? ' ' : '\n');
    }
}

static void add_loop_remark(Text *out, const Report *report, const Outcome *loop)
{
    add_message(out, report, loop->keyword,
                format_string(out->arena, "remark: %s [%s, %s]", loop->reason, loop->verdict,
                              loop->action));
    FOR_EACH(const OutcomeNote, note, loop->notes)
        add_message(out, report, note->span.begin,
                    format_string(out->arena, "note: %s", note->text));
}

static const char *old_code(Arena *arena, const Report *report, const ReportedMatch *match)
{
    return arena_string(
        arena, source_bytes(source_at(report->sources, match->span.begin), match->span.begin),
        span_length(match->span));
}

/* Indented, as a compiler's excerpts are, so that editors pass over it. The lines after the first
 * lose up to `margin` blanks. */
static void add_code(Text *out, char sign, const char *code, size_t margin)
{
    for (const char *line = code; *line;) {
        const size_t length = strcspn(line, "\r\n"),
                     blanks = line == code ? 0 : strspn(line, " \t");
        const size_t skipped = blanks < margin ? blanks : margin;
        text_format(out, "    %c ", sign);
        diag_add_printable(out, line + skipped, length - skipped);
        text_add_char(out, '\n');
        line += length + strspn(line + length, "\r\n");
    }
}

static void add_change(Text *out, const Report *report, const ReportedMatch *match)
{
    const Position position = match->span.begin;
    const Location where = source_locate(report->sources, position);
    const char *line = source_bytes(where.source, source_line(where.source, where.line).begin);
    add_message(out, report, position,
                format_string(out->arena, "remark: rule '%s' %s: %s", match->rule->id,
                              match->replaced ? "made this change, " ACCEPTED_NOT_PROVED
                                              : "proposes a change",
                              match->message));
    add_code(out, '-', old_code(out->arena, report, match), strspn(line, " \t"));
    add_code(out, '+', match->preview.new_code, 0);
    add_message(out, report, position,
                format_string(out->arena, "note: not proved: %s", match->reason));
    if (match->preview.checks)
        add_message(
            out, report, position,
            format_string(out->arena, "note: checked at run time: %s", match->preview.checks));
}

/* The remark about a loop already says what became of a strict rule's match. */
static void add_match_remark(Text *out, const Report *report, const ReportedMatch *match)
{
    const char *id = match->rule->id, *remark = NULL;
    if (match->preview.new_code)
        add_change(out, report, match);
    if (!match->rule->kernel.file)
        remark = format_string(out->arena, "remark: matches rule '%s': %s", id, match->message);
    else if (match->proposal && match->proposal->state == PROPOSAL_REFUSED)
        remark =
            format_string(out->arena, "remark: nearly matches rule '%s': %s", id, match->reason);
    else if (match->proposal && match->proposal->state == PROPOSAL_OPEN)
        remark = format_string(out->arena, "note: to make it, use --accept=%s or --ask", id);
    if (remark)
        add_message(out, report, match->span.begin, remark);
}

void report_question(Text *out, Prologue *scratch, const Proposal *proposal)
{
    const ReportedMatch match = report_proposal(scratch, proposal);
    add_change(out, &(Report){.sources = &scratch->unit->context->sources}, &match);
}

void report_text(Text *out, const Program *program)
{
    const Report report = gather(out->arena, program);
    size_t next = 0;
    FOR_EACH(const ReportedMatch, match, report.matches) {
        while (next < report.loops.count && report.loops.items[next].keyword < match->span.begin)
            add_loop_remark(out, &report, &report.loops.items[next++]);
        add_match_remark(out, &report, match);
    }
    while (next < report.loops.count)
        add_loop_remark(out, &report, &report.loops.items[next++]);
}

/* JSON */

static const char *json_truth(bool value)
{
    return value ? "true" : "false";
}

static void open_object_at(Text *out, const Report *report, Position position)
{
    const Location where = source_locate(report->sources, position);
    text_add(out, "{\"file\": ");
    json_add_string(out, where.source ? where.source->path : "");
    text_format(out, ", \"line\": %u, \"column\": %u", where.line, where.column);
}

static void add_loop_object(Text *out, const Report *report, const Outcome *loop)
{
    open_object_at(out, report, loop->keyword);
    json_add_field(out, "function", loop->function);
    json_add_field(out, "site", loop->site);
    json_add_field(out, "verdict", loop->verdict);
    json_add_field(out, "action", loop->action);
    json_add_field(out, "reason", loop->reason);
    if (loop->restructuring)
        json_add_field(out, "restructured", loop->restructuring);
    if (loop->device.variant) {
        json_add_field(out, "variant", loop->device.variant);
        json_add_field(out, "bytes_to_device", loop->device.bytes_to);
        json_add_field(out, "bytes_from_device", loop->device.bytes_from);
    }
    if (loop->is_tested)
        text_add(out, ", \"tested\": true");
    text_add(out, ", \"notes\": [");
    FOR_EACH(const OutcomeNote, note, loop->notes) {
        text_add(out, note == loop->notes.items ? "" : ", ");
        open_object_at(out, report, note->span.begin);
        json_add_field(out, "text", note->text);
        text_add_char(out, '}');
    }
    text_add(out, "], \"assertions\": [");
    FOR_EACH(const Assertion *const, assertion, loop->assertions) {
        text_add(out, assertion == loop->assertions.items ? "" : ", ");
        open_object_at(out, report, (*assertion)->span.begin);
        json_add_field(out, "text", (*assertion)->text);
        text_add_char(out, '}');
    }
    text_add(out, "]}");
}

static void add_match_object(Text *out, const Report *report, const ReportedMatch *match)
{
    open_object_at(out, report, match->span.begin);
    text_format(out, ", \"end_line\": %u",
                source_locate(report->sources, match->span.end - 1).line);
    json_add_field(out, "rule", match->rule->id);
    json_add_field(out, "message", match->message);
    const bool is_proposed = match->preview.new_code != NULL;
    text_format(out, ", \"replaced\": %s, \"proposed\": %s, \"accepted\": %s",
                json_truth(match->replaced), json_truth(is_proposed),
                json_truth(is_proposed && match->replaced));
    if (match->reason)
        json_add_field(out, "reason", match->reason);
    if (is_proposed) {
        text_add(out, ", \"change\": {\"old\": ");
        json_add_string(out, old_code(out->arena, report, match));
        json_add_field(out, "new", match->preview.new_code);
        if (match->preview.checks)
            json_add_field(out, "checks", match->preview.checks);
        text_add_char(out, '}');
    }
    text_add_char(out, '}');
}

void report_json(Text *out, const Program *program)
{
    const Report report = gather(out->arena, program);
    text_add(out, "{\"version\": 1,\n \"loops\": [");
    FOR_EACH(const Outcome, loop, report.loops) {
        text_add(out, loop == report.loops.items ? "\n  " : ",\n  ");
        add_loop_object(out, &report, loop);
    }
    text_add(out, "],\n \"matches\": [");
    FOR_EACH(const ReportedMatch, match, report.matches) {
        text_add(out, match == report.matches.items ? "\n  " : ",\n  ");
        add_match_object(out, &report, match);
    }
    text_add(out, "]}\n");
}
