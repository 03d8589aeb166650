#include "driver/match/print/listing.h"

#include "driver/match/print/readable.h"
#include "support/formats/json.h"

#include <string.h>

static const char *kind_of(const Rule *rule)
{
    return rule->kernel.file ? "kernel" : rule->fix ? "fix" : "search";
}

static int widened(int width, const char *cell)
{
    return strlen(cell) > (size_t)width ? (int)strlen(cell) : width;
}

void list_rules(Text *out, const Catalogue *catalogue)
{
    const Pen pen = {out, false};
    int id_width = widened(0, "RULE"), tags_width = widened(0, "TAGS");
    FOR_EACH(const CompiledRule, entry, *catalogue) {
        id_width = widened(id_width, entry->rule->id);
        tags_width = widened(tags_width, entry->rule->tags);
    }
    text_format(out, "%-*s  %-6s  %-*s  MESSAGE\n", id_width, "RULE", "KIND", tags_width, "TAGS");
    FOR_EACH(const CompiledRule, entry, *catalogue) {
        const Rule *rule = entry->rule;
        pen_format(pen, STYLE_PLAIN, "%-*s  %-6s  %-*s  ", id_width, rule->id, kind_of(rule),
                   tags_width, rule->tags);
        readable_add_message(pen, rule->message);
        text_add_char(out, '\n');
    }
}

static void add_tags(Text *out, const char *tags)
{
    text_add(out, ", \"tags\": [");
    for (const char *tag = tags; *tag;) {
        const size_t length = strcspn(tag, " ");
        text_add(out, tag == tags ? "" : ", ");
        json_add_bytes(out, tag, length);
        tag += length + strspn(tag + length, " ");
    }
    text_add_char(out, ']');
}

void list_rules_as_json(Text *out, const Catalogue *catalogue)
{
    text_add(out, "{\"rules\": [");
    FOR_EACH(const CompiledRule, entry, *catalogue) {
        const Rule *rule = entry->rule;
        text_format(out, "%s\n  {\"id\": ", entry == catalogue->items ? "" : ",");
        json_add_string(out, rule->id);
        json_add_field(out, "kind", kind_of(rule));
        add_tags(out, rule->tags);
        json_add_field(out, "message", rule->message);
        json_add_field(out, "severity", rule->severity);
        json_add_field(out, "path", rule->path);
        text_format(out, ", \"line\": %u, \"builtin\": %s, \"metadata\": %s}", rule->line,
                    json_truth(entry->is_builtin), rule->metadata_json);
    }
    text_add(out, "]}\n");
}
