/* compile_rules.c - The build's tool that turns rule files into a C table:
 *     compile-rules FILE.yaml... > builtin_rules.c
 * c2omp then needs neither the files nor libyaml for its own catalogue. */
#include "matcher/rules/rule_file.h"
#include "support/system/file.h"

#include <stdio.h>
#include <string.h>

static void add_literal(Text *out, const char *string)
{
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

/* Fields that are zero are left out. */
static void add_string(Text *out, const char *field, const char *value)
{
    if (!value)
        return;
    text_format(out, "        .%s = ", field);
    add_literal(out, value);
    text_add(out, ",\n");
}

static void add_number(Text *out, const char *field, size_t value)
{
    if (value)
        text_format(out, "        .%s = %zu,\n", field, value);
}

static void add_rule_text(Text *out, const char *field, const RuleText *text)
{
    if (!text->text)
        return;
    text_format(out, "        .%s = {\n", field);
    add_string(out, "text", text->text);
    add_string(out, "path", text->path);
    add_number(out, "line", text->line);
    add_number(out, "column", text->column);
    text_add(out, "        },\n");
}

static void add_formulas(Text *out, const char *field, const Formula *formulas, size_t count)
{
    if (!count)
        return;
    text_format(out, "        .%s = (const Formula[]){\n", field);
    for (const Formula *formula = formulas; formula < formulas + count; formula++) {
        text_format(out, "        {.kind = %d,\n", (int)formula->kind);
        add_rule_text(out, "text", &formula->text);
        add_string(out, "metavariable", formula->metavariable);
        add_formulas(out, "operands", formula->operands, formula->operand_count);
        add_number(out, "operand_count", formula->operand_count);
        add_number(out, "strips", formula->strips);
        add_number(out, "base", (size_t)formula->base);
        text_add(out, "        },\n");
    }
    text_add(out, "        },\n");
}

static void add_requirements(Text *out, const RuleKernel *kernel)
{
    if (!kernel->requirement_count)
        return;
    text_add(out, "        .kernel.requirements = (const Requirement[]){\n");
    for (size_t i = 0; i < kernel->requirement_count; i++) {
        const Requirement *requirement = &kernel->requirements[i];
        text_format(out, "        {.kind = %d,\n", (int)requirement->kind);
        add_rule_text(out, "subject", &requirement->subject);
        add_string(out, "other", requirement->other);
        text_add(out, "        },\n");
    }
    text_add(out, "        },\n");
    add_number(out, "kernel.requirement_count", kernel->requirement_count);
}

static void add_rule(Text *out, const Rule *rule)
{
    text_add(out, "    {\n");
    add_string(out, "id", rule->id);
    add_string(out, "message", rule->message);
    add_string(out, "tags", rule->tags);
    add_string(out, "severity", rule->severity);
    add_string(out, "metadata_json", rule->metadata_json);
    add_string(out, "fix", rule->fix);
    add_string(out, "path", rule->path);
    add_number(out, "line", rule->line);
    add_number(out, "column", rule->column);
    add_formulas(out, "formula", rule->formula, 1);
    add_string(out, "kernel.file", rule->kernel.file);
    add_string(out, "kernel.types", rule->kernel.types);
    add_rule_text(out, "kernel.call", &rule->kernel.call);
    add_number(out, "kernel.least_count", (size_t)rule->kernel.least_count);
    add_requirements(out, &rule->kernel);
    add_number(out, "kernel.is_exact", rule->kernel.is_exact);
    add_number(out, "kernel.is_in_place", rule->kernel.is_in_place);
    add_number(out, "kernel.is_unproved", rule->kernel.is_unproved);
    text_add(out, "    },\n");
}

static void add_table(Text *out, const Rules *rules)
{
    text_add(out, "/* Made from patterns/ by matcher/rules/compile_rules.c. Do not edit. */\n"
                  "#include \"matcher/rules/builtin_rules.h\"\n\n"
                  "const Rule builtin_rules[] = {\n");
    FOR_EACH(const Rule, rule, *rules)
        add_rule(out, rule);
    text_add(out, "    {0},\n};\n");
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Context *context = context_new(&arena);
    Rules rules = {0};
    for (int i = 1; i < argc; i++) {
        const Source *source = context_read(context, argv[i], (Span){0});
        const RuleFile file = source ? rule_file_parse(context, source) : (RuleFile){0};
        FOR_EACH(const Rule, rule, file.rules)
            VEC_PUSH(&arena, rules, *rule);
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
