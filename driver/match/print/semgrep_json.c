#include "driver/match/print/semgrep_json.h"

#include "driver/match/fix.h"
#include "support/formats/json.h"

/* How far `lines` reaches beyond a match. Else a file of one line would take quadratic output. */
enum { MAX_CONTEXT_BYTES = 1000 };

static void add_place(Text *out, const Inspection *file, const char *name, Position position)
{
    const Location where = source_locate(&file->context->sources, position);
    text_format(out, ", \"%s\": {\"line\": %u, \"col\": %u, \"offset\": %u}", name, where.line,
                where.column, (unsigned)(position - file->source->base));
}

static void add_range(Text *out, const Inspection *file, Span span)
{
    add_place(out, file, "start", span.begin);
    add_place(out, file, "end", span.end);
}

static void add_code(Text *out, const Source *source, Span span)
{
    json_add_bytes(out, source_bytes(source, span.begin), span_length(span));
}

static Span lines_around(const Source *source, Span match)
{
    const Position last = match.end > match.begin ? match.end - 1 : match.begin;
    Span lines = {source_line(source, source_line_number(source, match.begin)).begin,
                  source_line(source, source_line_number(source, last)).end};
    if (lines.begin + MAX_CONTEXT_BYTES < match.begin)
        lines.begin = match.begin - MAX_CONTEXT_BYTES;
    if (lines.end > match.end + MAX_CONTEXT_BYTES)
        lines.end = match.end + MAX_CONTEXT_BYTES;
    return lines;
}

/* A binding with no bytes of its own is given the range of the match, as readers expect one. */
static void add_metavariables(Text *out, const Inspection *file, const Finding *finding)
{
    text_add(out, ", \"metavars\": {");
    FOR_EACH(const Binding, binding, finding->bindings) {
        const bool has_bytes = source_contains(file->source, binding->span.begin);
        text_add(out, binding == finding->bindings.items ? "" : ", ");
        json_add_string(out, binding->variable->text);
        text_add(out, ": {\"abstract_content\": ");
        if (has_bytes)
            add_code(out, file->source, binding->span);
        else
            json_add_string(out, binding->spelling ? binding->spelling->text : "");
        add_range(out, file, has_bytes ? binding->span : finding->span);
        text_add_char(out, '}');
    }
    text_add_char(out, '}');
}

void json_add_result(Text *out, const Inspection *file, const Result *result)
{
    const Finding *finding = &result->finding;
    const Rule *rule = finding->rule;
    text_add(out, "{\"check_id\": ");
    json_add_string(out, rule->id);
    json_add_field(out, "path", file->path);
    add_range(out, file, finding->span);
    text_add(out, ", \"extra\": {\"message\": ");
    json_add_string(out, result_message(result));
    json_add_field(out, "severity", rule->severity);
    text_format(out, ", \"metadata\": %s, \"lines\": ", rule->metadata_json);
    add_code(out, file->source, lines_around(file->source, finding->span));
    add_metavariables(out, file, finding);
    if (rule->fix)
        json_add_field(out, "fix", fix_text(file, result));
    if (result->doubt)
        json_add_field(out, "only_proposed", result->doubt);
    text_add(out, "}}");
}

void json_add_gap(Text *out, const Inspection *file, const Gap *gap)
{
    /* Where Semgrep has the same trouble, its name for it. */
    static const char *const types[] = {[GAP_UNREADABLE] = "Fatal error",
                                        [GAP_UNPARSED] = "Syntax error",
                                        [GAP_WORK_LIMIT] = "Timeout",
                                        [GAP_MISSING_HEADER] = "Missing header",
                                        [GAP_NO_NORMAL_FORM] = "Other syntax error"};
    text_format(out, "{\"code\": %d", gap->is_error ? STATUS_FAILURE : STATUS_SUCCESS);
    json_add_field(out, "level", gap->is_error ? "error" : "warn");
    json_add_field(out, "type", types[gap->kind]);
    json_add_field(out, "path", file->path);
    json_add_field(out, "message", gap->message);
    if (gap->rule)
        json_add_field(out, "rule_id", gap->rule->id);
    if (gap->span.begin) {
        text_add(out, ", \"spans\": [{\"file\": ");
        json_add_string(out, file->path);
        add_range(out, file, gap->span);
        text_add(out, "}]");
    }
    text_add_char(out, '}');
}
