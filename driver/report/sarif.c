/* Numbers in comments are sections of the standard. */
#include "driver/report/sarif.h"

#include "config.h"

#include "driver/files/path.h"
#include "support/formats/json.h"
#include "support/formats/utf8.h"
#include "support/map.h"

#include <string.h>

#define SCHEMA                                                            \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/" \
    "sarif-schema-2.1.0.json"
#define FOLDER_ID "SRCROOT"

/* The items of one JSON array, which results refer to by index. */
typedef struct {
    Text items;
    size_t count;
    Map index_of; /* from an interned key to a size_t */
} Table;

typedef struct {
    const Report *report;
    Arena *arena;
    const char *folder; /* the current one, with a slash at its end */
    Table rules, artifacts, results;
    Map location_of_source;
} Log;

static Text *next_item(Table *table)
{
    text_add(&table->items, table->count++ ? ",\n    " : "\n    ");
    return &table->items;
}

/* If the key is new, `*item` is where to write its item; else NULL. */
static size_t enter(Log *log, Table *table, const char *key, Text **item)
{
    const Name *name = intern_string(&log->report->program->context->names, key);
    const size_t *index = map_get(&table->index_of, name);
    *item = NULL;
    if (index)
        return *index;
    map_set(log->arena, &table->index_of, name,
            arena_copy(log->arena, &table->count, sizeof table->count));
    *item = next_item(table);
    return table->count - 1;
}

/* Braces would be placeholders (3.11.5), and `f[i](x)` would be a link (3.11.6). */
static void add_message(Text *out, const char *name, const char *words)
{
    Text plain = text_new(out->arena);
    for (const char *at = words; *at; at++) {
        text_add_char(&plain, *at);
        if (*at == '{' || *at == '}')
            text_add_char(&plain, *at);
        if (starts_with(at, "]("))
            text_add_char(&plain, ' ');
    }
    text_format(out, ", \"%s\": {\"text\": ", name);
    json_add_string(out, plain.bytes);
    text_add_char(out, '}');
}

/* Files and places */

static const char *percent_encoded(Arena *arena, const char *path)
{
    static const char kept[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    Text uri = text_new(arena);
    for (const char *at = path; *at; at++)
        if (strchr(kept, *at))
            text_add_char(&uri, *at);
        else
            text_format(&uri, "%%%02X", (unsigned char)*at);
    return uri.bytes;
}

static bool is_standard_input(const Source *source)
{
    return strcmp(source->path, "<stdin>") == 0;
}

/* A file below the current folder gets a relative URI, which holds in another checkout too. */
static const char *uri_members(const Log *log, const Source *source)
{
    Arena *arena = log->arena;
    if (is_standard_input(source))
        return format_string(arena, "\"uri\": \"%s\"", percent_encoded(arena, source->path));
    const char *path = path_absolute(arena, source->path, false);
    if (!starts_with(path, log->folder))
        return format_string(arena, "\"uri\": \"file://%s\"", percent_encoded(arena, path));
    return format_string(arena, "\"uri\": \"%s\", \"uriBaseId\": \"" FOLDER_ID "\"",
                         percent_encoded(arena, path + strlen(log->folder)));
}

/* No viewer could open standard input, so its text goes into the log. */
static const char *artifact_location(Log *log, const Source *source, bool is_translated)
{
    const char *location = map_get(&log->location_of_source, source);
    if (location)
        return location;
    const char *members = uri_members(log, source);
    Text *item;
    location = format_string(log->arena, "{%s, \"index\": %zu}", members,
                             enter(log, &log->artifacts, members, &item));
    map_set(log->arena, &log->location_of_source, source, location);
    if (!item)
        return location;
    text_format(item, "{\"location\": {%s}", members);
    if (is_translated)
        text_add(item, ", \"roles\": [\"analysisTarget\"], \"sourceLanguage\": \"c\"");
    if (is_standard_input(source)) {
        const Position start = source_line(source, 1).begin;
        text_add(item, ", \"contents\": {\"text\": ");
        json_add_bytes(item, source_bytes(source, start), source->base + source->size - start);
        text_add_char(item, '}');
    }
    text_add_char(item, '}');
    return location;
}

/* In characters. A byte that is not UTF-8 counts as one, as it does in an editor. */
static unsigned column_of(const Source *source, unsigned line, Position position)
{
    unsigned column = 1;
    for (Position at = source_line(source, line).begin; at < position; column++) {
        uint32_t character;
        const size_t size = utf8_decode(source_bytes(source, at), &character);
        at += size ? (Position)size : 1;
    }
    return column;
}

static void add_physical_location(Log *log, Text *out, Excerpt excerpt)
{
    text_format(out,
                "\"physicalLocation\": {\"artifactLocation\": %s, \"region\": {\"startLine\": %u, "
                "\"startColumn\": %u, \"endLine\": %u, \"endColumn\": %u}}",
                artifact_location(log, excerpt.source, false), excerpt.line,
                column_of(excerpt.source, excerpt.line, excerpt.span.begin), excerpt.last_line,
                column_of(excerpt.source, excerpt.last_line, excerpt.span.end));
}

static void add_related(Log *log, Table *related, Span span, const char *words)
{
    const Excerpt excerpt = excerpt_of(log->report, span);
    if (!excerpt.source)
        return;
    text_separate(&related->items, ", ");
    text_format(&related->items, "{\"id\": %zu, ", ++related->count);
    add_physical_location(log, &related->items, excerpt);
    add_message(&related->items, "message", words);
    text_add_char(&related->items, '}');
}

/* Results */

/* It leaves the object open. Only a result of the kind "fail" may have a level (3.27.10). */
static Text *open_result(Log *log, const char *rule, const char *description, const char *kind,
                         const char *level)
{
    Text *entry;
    const size_t index = enter(log, &log->rules, rule, &entry);
    if (entry) {
        text_add(entry, "{\"id\": ");
        json_add_string(entry, rule);
        add_message(entry, "shortDescription", description);
        text_format(entry, ", \"defaultConfiguration\": {\"level\": \"%s\"}}", level);
    }
    Text *out = next_item(&log->results);
    text_format(out, "{\"ruleIndex\": %zu", index);
    json_add_field(out, "ruleId", rule);
    json_add_field(out, "kind", kind);
    json_add_field(out, "level", strcmp(kind, "fail") == 0 ? level : "none");
    return out;
}

/* An editor underlines the whole region, and the body would hide the loops inside. */
static Excerpt first_line_of(Excerpt excerpt)
{
    if (excerpt.last_line > excerpt.line)
        excerpt.span.end = source_line(excerpt.source, excerpt.line).end;
    excerpt.last_line = excerpt.line;
    return excerpt;
}

static void add_loop(Log *log, const Outcome *loop)
{
    Arena *arena = log->arena;
    Text *out = open_result(
        log, format_string(arena, "loop-%s", loop->verdict),
        format_string(arena, "The loop's iterations %s.", verdict_meaning(loop->verdict)),
        is_left_serial(loop) ? "fail" : "pass", "note");
    add_message(out, "message", loop->reason);
    text_add(out, ", \"locations\": [{");
    add_physical_location(log, out, first_line_of(excerpt_of_loop(log->report, loop)));
    text_add(out, ", \"logicalLocations\": [{\"kind\": \"function\"");
    json_add_field(out, "name", loop->function);
    text_add(out, "}]}]");

    Table related = {.items = text_new(arena)};
    FOR_EACH(const OutcomeNote, note, loop->notes)
        add_related(log, &related, note->span, note->text);
    FOR_EACH(const Assertion *const, assertion, loop->assertions)
        add_related(log, &related, (*assertion)->span,
                    format_string(arena, "taken on trust: %s", (*assertion)->text));
    if (related.count)
        text_format(out, ", \"relatedLocations\": [%s]", related.items.bytes);

    text_add(out, ", \"partialFingerprints\": {\"site/v1\": ");
    json_add_string(out, loop->site);
    text_add(out, "}, \"properties\": {\"site\": ");
    json_add_string(out, loop->site);
    json_add_field(out, "verdict", loop->verdict);
    json_add_field(out, "action", loop->action);
    text_add(out, "}}");
}

static const char *level_of(const Rule *rule)
{
    return is_one_of(rule->severity, "ERROR HIGH CRITICAL") ? "error"
           : is_one_of(rule->severity, "WARNING MEDIUM")    ? "warning"
                                                            : "note";
}

static const char *words_of(Arena *arena, const ReportedMatch *match)
{
    if (!match->rule->kernel.file)
        return match->message;
    StringVec parts = {0};
    const char *remark = match_remark(arena, match), *advice = match_advice(arena, match);
    VEC_PUSH(arena, parts, remark ? remark : match->message);
    if (!remark && (match->replaced || match->reason))
        VEC_PUSH(arena, parts, match->replaced ? "it is replaced" : match->reason);
    const StringVec notes = match_notes(arena, match);
    FOR_EACH(const char *const, note, notes)
        VEC_PUSH(arena, parts, *note);
    if (advice)
        VEC_PUSH(arena, parts, advice);
    return join_strings(arena, &parts, "; ");
}

static void add_match(Log *log, const ReportedMatch *match)
{
    const Rule *rule = match->rule;
    const char *kind = !rule->kernel.file        ? "fail"
                       : match->preview.new_code ? "review"
                       : match->replaced         ? "pass"
                                                 : "informational";
    Text *out =
        open_result(log, rule->id, rule->message && *rule->message ? rule->message : rule->id, kind,
                    level_of(rule));
    add_message(out, "message", words_of(log->arena, match));
    text_add(out, ", \"locations\": [{");
    add_physical_location(log, out, excerpt_of(log->report, match->span));
    text_format(out, "}], \"properties\": {\"replaced\": %s}}", json_truth(match->replaced));
}

void report_as_sarif(Text *out, const Report *report)
{
    Arena *arena = out->arena;
    Log log = {report,
               arena,
               format_string(arena, "%s/", path_absolute(arena, ".", false)),
               .rules.items = text_new(arena),
               .artifacts.items = text_new(arena),
               .results.items = text_new(arena)};
    FOR_EACH(const Translation, file, report->program->translations)
        if (file->is_translated)
            artifact_location(&log, file->original, true);
    FOR_EACH(const Outcome, loop, report->loops)
        add_loop(&log, loop);
    FOR_EACH(const ReportedMatch, match, report->matches)
        add_match(&log, match);
    text_format(out,
                "{\"$schema\": \"" SCHEMA "\",\n"
                " \"version\": \"2.1.0\",\n"
                " \"runs\": [{\n"
                "  \"tool\": {\"driver\": {\"name\": \"c2omp\", \"version\": \"" PACKAGE_VERSION
                "\", \"rules\": [%s]}},\n"
                "  \"invocations\": [{\"executionSuccessful\": true}],\n"
                "  \"originalUriBaseIds\": {\"" FOLDER_ID "\": {\"uri\": \"file://%s\"}},\n"
                "  \"columnKind\": \"unicodeCodePoints\",\n"
                "  \"newlineSequences\": [\"\\r\\n\", \"\\n\", \"\\r\"],\n"
                "  \"artifacts\": [%s],\n"
                "  \"results\": [%s]}]}\n",
                log.rules.items.bytes, percent_encoded(arena, log.folder),
                log.artifacts.items.bytes, log.results.items.bytes);
}
