#include "driver/report/json.h"

#include "support/formats/json.h"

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
        json_add_string(out, matched_code(out->arena, report, match));
        json_add_field(out, "new", match->preview.new_code);
        if (match->preview.checks)
            json_add_field(out, "checks", match->preview.checks);
        text_add_char(out, '}');
    }
    text_add_char(out, '}');
}

void report_as_json(Text *out, const Report *report)
{
    text_add(out, "{\"version\": 1,\n \"loops\": [");
    FOR_EACH(const Outcome, loop, report->loops) {
        text_add(out, loop == report->loops.items ? "\n  " : ",\n  ");
        add_loop_object(out, report, loop);
    }
    text_add(out, "],\n \"matches\": [");
    FOR_EACH(const ReportedMatch, match, report->matches) {
        text_add(out, match == report->matches.items ? "\n  " : ",\n  ");
        add_match_object(out, report, match);
    }
    text_add(out, "]}\n");
}
