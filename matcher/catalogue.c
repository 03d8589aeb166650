#include "matcher/catalogue.h"

#include "matcher/nest/nest.h"
#include "matcher/rules/builtin_rules.h"
#include "matcher/rules/rule_file.h"
#include "parser/parse.h"
#include "support/embedded.h"

#include <string.h>

/* The code as a source of its own, with every line where it stands in the rule file. */
static const Source *source_in_place(Context *context, const RuleText *code)
{
    Text padded = text_new(context->arena);
    for (unsigned line = 1; line < code->line; line++)
        text_add_char(&padded, '\n');
    for (const char *line = code->text; *line;) {
        const size_t length = strcspn(line, "\n");
        text_format(&padded, "%s%*s", line == code->text ? "" : "\n", (int)code->column - 1, "");
        text_add_bytes(&padded, line, length);
        line += length + (line[length] != '\0');
    }
    return source_add(&context->sources, code->path, padded.bytes, padded.length);
}

static const Node *parse_source(Context *context, const Source *source)
{
    const Preprocessed *tokens = tokenize(context, source);
    const Unit *unit = tokens ? parse_pattern(context, tokens) : NULL;
    return unit ? unit->root : NULL;
}

/* Padding every pattern would take quadratic time, so only one that fails is read again in place,
 * for a message with the rule file's line and column. */
static const Node *parse_code(Context *context, const Rule *rule, const RuleText *code)
{
    const Diagnostics diags = context->diags;
    context->diags.text = text_new(context->arena);
    const Node *root = parse_source(
        context, source_add(&context->sources, code->path, code->text, strlen(code->text)));
    context->diags = diags;
    if (!root) {
        parse_source(context, source_in_place(context, code));
        diag_note(&context->diags, (Span){0}, "in the %s of rule '%s'",
                  code == &rule->pattern ? "pattern" : "kernel call", rule->id);
    }
    return root;
}

/* NULL if the rule can be used. */
static const char *kernel_problem(Arena *arena, const CompiledRule *entry)
{
    const char *file = entry->rule->kernel.file;
    if (!embedded_text(format_string(arena, "kernels/%s", file)))
        return format_string(arena, "'%s' is not one of the built-in kernels", file);
    return nest_rule_problem(arena, entry);
}

static bool check_kernel(Context *context, const CompiledRule *entry)
{
    const char *problem = kernel_problem(context->arena, entry);
    if (problem) {
        const RuleText *pattern = &entry->rule->pattern;
        const Span line = source_line(source_in_place(context, pattern), pattern->line);
        diag_error(&context->diags, (Span){line.begin + pattern->column - 1, line.end},
                   "rule '%s': %s", entry->rule->id, problem);
    }
    return !problem;
}

static bool compile_rule(Context *context, const Rule *rule, CompiledRule *entry)
{
    *entry = (CompiledRule){.rule = rule, .pattern = parse_code(context, rule, &rule->pattern)};
    if (!entry->pattern || !rule->kernel.file)
        return entry->pattern != NULL;
    entry->call = parse_code(context, rule, &rule->kernel.call);
    return entry->call && check_kernel(context, entry);
}

bool catalogue_load(Context *context, const StringVec *rule_files, Catalogue *catalogue)
{
    Rules rules = {0};
    for (const Rule *rule = builtin_rules; rule->id; rule++)
        VEC_PUSH(context->arena, rules, *rule);
    FOR_EACH(const char *, path, *rule_files) {
        const Source *source = context_read(context, *path, (Span){0});
        if (!source || !rule_file_parse(context, source, &rules))
            return false;
    }
    FOR_EACH(const Rule, rule, rules) {
        CompiledRule entry;
        if (!compile_rule(context, rule, &entry))
            return false;
        VEC_PUSH(context->arena, *catalogue, entry);
    }
    return true;
}

/* Marks the kernel rules that have the tag, or have it as their id. False if there are none. */
static bool mark_tagged(const Catalogue *catalogue, const char *tag, bool *is_wanted)
{
    bool found = false;
    for (size_t i = 0; i < catalogue->count; i++) {
        const Rule *rule = catalogue->items[i].rule;
        if (rule->kernel.file && (is_one_of(tag, rule->tags) || strcmp(tag, rule->id) == 0))
            found = is_wanted[i] = true;
    }
    return found;
}

static void refuse_tag(Context *context, const Catalogue *catalogue, const char *tag)
{
    diag_error(&context->diags, (Span){0}, "--kernels: no kernel has the tag '%s'", tag);
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (entry->call)
            diag_note(&context->diags, (Span){0}, "the kernel '%s' has the tags: %s",
                      entry->rule->id, entry->rule->tags);
}

bool catalogue_restrict(Context *context, Catalogue *catalogue, const char *tags)
{
    bool *is_wanted = ARENA_ARRAY(context->arena, bool, catalogue->count);
    for (const char *rest = strcmp(tags, "none") == 0 ? NULL : tags; rest;) {
        const size_t length = strcspn(rest, ",");
        const char *tag = arena_string(context->arena, rest, length);
        if (!mark_tagged(catalogue, tag, is_wanted)) {
            refuse_tag(context, catalogue, tag);
            return false;
        }
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->count; i++)
        if (is_wanted[i] || !catalogue->items[i].call)
            catalogue->items[kept++] = catalogue->items[i];
    catalogue->count = kept;
    return true;
}
