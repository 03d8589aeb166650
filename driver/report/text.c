#include "driver/report/text.h"

#include <string.h>

/* A rule's message may span lines, but editors expect one line per remark. */
static void add_message(Text *out, const Report *report, Position position, const char *kind,
                        const char *message)
{
    diag_add_location(out, report->sources, position);
    text_format(out, "%s: ", kind);
    for (const char *line = message; *line;) {
        const size_t length = strcspn(line, "\r\n");
        diag_add_printable(out, line, length);
        line += length + strspn(line + length, "\r\n");
        text_add_char(out, *line ? ' ' : '\n');
    }
}

static void add_loop_remark(Text *out, const Report *report, const Outcome *loop)
{
    add_message(
        out, report, loop->keyword, "remark",
        format_string(out->arena, "%s [%s, %s]", loop->reason, loop->verdict, loop->action));
    FOR_EACH(const OutcomeNote, note, loop->notes)
        add_message(out, report, note->span.begin, "note", note->text);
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

static void add_match_remark(Text *out, const Report *report, const ReportedMatch *match)
{
    Arena *arena = out->arena;
    const Position position = match->span.begin;
    const char *remark = match_remark(arena, match);
    if (remark)
        add_message(out, report, position, "remark", remark);
    if (match->preview.new_code) {
        const Location where = source_locate(report->sources, position);
        const char *line = source_bytes(where.source, source_line(where.source, where.line).begin);
        add_code(out, '-', matched_code(arena, report, match), strspn(line, " \t"));
        add_code(out, '+', match->preview.new_code, 0);
    }
    const StringVec notes = match_notes(arena, match);
    FOR_EACH(const char *const, note, notes)
        add_message(out, report, position, "note", *note);
}

void report_question(Text *out, Prologue *scratch, const Proposal *proposal)
{
    const ReportedMatch match = report_proposal(scratch, proposal);
    add_match_remark(out, &(Report){.sources = &scratch->unit->context->sources}, &match);
}

void report_as_text(Text *out, const Report *report)
{
    const Outcomes *loops = &report->loops;
    size_t next = 0;
    FOR_EACH(const ReportedMatch, match, report->matches) {
        while (next < loops->count && loops->items[next].keyword < match->span.begin)
            add_loop_remark(out, report, &loops->items[next++]);
        add_match_remark(out, report, match);
        const char *advice = match_advice(out->arena, match);
        if (advice)
            add_message(out, report, match->span.begin, "note", advice);
    }
    while (next < loops->count)
        add_loop_remark(out, report, &loops->items[next++]);
}
