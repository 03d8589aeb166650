/* compile_rules.c - The build's tool that turns rule files into a C table:
 *     compile-rules FILE.yaml... > builtin_rules.c
 * c2omp then needs neither the files nor libyaml for its own catalogue. */
#include "matcher/rules/rule_file.h"
#include "support/file.h"

#include <stdio.h>
#include <string.h>

static void add_literal(Text *out, const char *string)
{
    if (!string) {
        text_add(out, "0");
        return;
    }
    text_add_char(out, '"');
    for (const char *at = string; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte == '\n')
            text_add(out, at[1] ? "\\n\"\n         \"" : "\\n");
        else if (byte == '"' || byte == '\\' || byte == '?') /* ?? would start a trigraph */
            text_format(out, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            text_format(out, "\\%03o", byte);
        else
            text_add_char(out, *at);
    }
    text_add_char(out, '"');
}

static void add_string(Text *out, const char *field, const char *value)
{
    text_format(out, "        .%s = ", field);
    add_literal(out, value);
    text_add(out, ",\n");
}

static void add_rule_text(Text *out, const char *field, const RuleText *text)
{
    if (!text->text)
        return;
    text_format(out, "        .%s = {\n         ", field);
    add_literal(out, text->text);
    text_add(out, ",\n         ");
    add_literal(out, text->path);
    text_format(out, ", %u, %u},\n", text->line, text->column);
}

static void add_table(Text *out, const Rules *rules)
{
    text_add(out, "/* Made from patterns/ by matcher/rules/compile_rules.c. Do not edit. */\n"
                  "#include \"matcher/rules/builtin_rules.h\"\n\n"
                  "const Rule builtin_rules[] = {\n");
    FOR_EACH(const Rule, rule, *rules) {
        text_add(out, "    {\n");
        add_string(out, "id", rule->id);
        add_string(out, "message", rule->message);
        add_string(out, "tags", rule->tags);
        add_rule_text(out, "pattern", &rule->pattern);
        add_string(out, "kernel.file", rule->kernel.file);
        add_string(out, "kernel.types", rule->kernel.types);
        add_rule_text(out, "kernel.call", &rule->kernel.call);
        text_format(out, "        .kernel.least_count = %d,\n    },\n", rule->kernel.least_count);
    }
    text_add(out, "    {0},\n};\n");
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Context *context = context_new(&arena);
    Rules rules = {0};
    for (int i = 1; i < argc; i++) {
        const Source *source = context_read(context, argv[i], (Span){0});
        if (source)
            rule_file_parse(context, source, &rules);
    }

    Text table = text_new(&arena);
    add_table(&table, &rules);
    const int error = context->diags.failed ? 0 : file_print(&table);
    if (error)
        diag_error(&context->diags, (Span){0}, "cannot write the table: %s", strerror(error));
    fputs(context->diags.text.bytes, stderr);
    const int status = context->diags.failed;
    arena_free(&arena);
    return status;
}
