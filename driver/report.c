#include "driver/report.h"

#include "emitter/outcome.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

/* A match of either kind of rule. */
typedef struct {
    const Rule *rule;
    Span span;
    bool replaced;
} ReportedMatch;

typedef struct {
    const Sources *sources;
    Outcomes loops;
    VEC(ReportedMatch) matches;
} Report;

static const Rule *rule_named(const Catalogue *catalogue, const char *id)
{
    const CompiledRule *entry = catalogue->items;
    while (strcmp(entry->rule->id, id) != 0)
        entry++;
    return entry->rule;
}

static int compare_matches(const void *left, const void *right)
{
    const ReportedMatch *a = left, *b = right;
    if (a->span.begin != b->span.begin)
        return a->span.begin < b->span.begin ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end ? -1 : 1;
    return strcmp(a->rule->id, b->rule->id);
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
        const KernelOutcomes kernels = kernel_outcomes(file->plan);
        FOR_EACH(const KernelOutcome, kernel, kernels) {
            const Rule *rule = rule_named(&program->catalogue, kernel->rule);
            VEC_PUSH(arena, report.matches, (ReportedMatch){rule, kernel->span, kernel->replaced});
        }
        FOR_EACH(const Finding, finding, file->findings)
            VEC_PUSH(arena, report.matches, (ReportedMatch){finding->rule, finding->span, false});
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

static void add_match_remark(Text *out, const Report *report, const ReportedMatch *match)
{
    if (match->rule->kernel.file)
        return; /* the remark about its loop says what became of it */
    add_message(out, report, match->span.begin,
                format_string(out->arena, "remark: matches rule '%s': %s", match->rule->id,
                              match->rule->message));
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

static void add_field(Text *out, const char *name, const char *value)
{
    text_format(out, ", \"%s\": ", name);
    json_add_string(out, value ? value : "");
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
    add_field(out, "function", loop->function);
    add_field(out, "site", loop->site);
    add_field(out, "verdict", loop->verdict);
    add_field(out, "action", loop->action);
    add_field(out, "reason", loop->reason);
    text_add(out, ", \"notes\": [");
    FOR_EACH(const OutcomeNote, note, loop->notes) {
        text_add(out, note == loop->notes.items ? "" : ", ");
        open_object_at(out, report, note->span.begin);
        add_field(out, "text", note->text);
        text_add_char(out, '}');
    }
    text_add(out, "], \"assertions\": [");
    FOR_EACH(const Assertion *const, assertion, loop->assertions) {
        text_add(out, assertion == loop->assertions.items ? "" : ", ");
        open_object_at(out, report, (*assertion)->span.begin);
        add_field(out, "text", (*assertion)->text);
        text_add_char(out, '}');
    }
    text_add(out, "]}");
}

static void add_match_object(Text *out, const Report *report, const ReportedMatch *match)
{
    open_object_at(out, report, match->span.begin);
    text_format(out, ", \"end_line\": %u",
                source_locate(report->sources, match->span.end - 1).line);
    add_field(out, "rule", match->rule->id);
    add_field(out, "message", match->rule->message);
    text_format(out, ", \"replaced\": %s}", match->replaced ? "true" : "false");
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
