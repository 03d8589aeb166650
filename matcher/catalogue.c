#include "matcher/catalogue.h"

#include "matcher/nest/nest.h"
#include "matcher/rules/builtin_rules.h"
#include "matcher/rules/formula.h"
#include "matcher/rules/rule_file.h"
#include "support/folder.h"

#include <string.h>

/* NULL if the rule can be used. */
static const char *kernel_problem(Arena *arena, CompiledRule *entry)
{
    if (entry->rule->formula->kind != FORMULA_PATTERN)
        return "a kernel rule must have a single 'pattern'";
    VEC_PUSH(arena, entry->nests, entry->formula->pattern);
    return nest_rule_problem(arena, entry);
}

static bool check_kernel(Context *context, CompiledRule *entry)
{
    const char *problem = kernel_problem(context->arena, entry);
    if (problem)
        diag_error(&context->diags, (Span){entry->rule->at, entry->rule->at}, "%s", problem);
    return !problem;
}

static const Node *parse_code(Context *context, const RuleText *code)
{
    const Unit *unit = parse_rule_text(context, code);
    return unit ? unit->root : NULL;
}

static bool parse_kernel(Context *context, CompiledRule *entry)
{
    const RuleKernel *kernel = &entry->rule->kernel;
    entry->conditions = ARENA_ARRAY(context->arena, const Node *, kernel->requirement_count);
    for (size_t i = 0; i < kernel->requirement_count; i++)
        if (kernel->requirements[i].kind == REQUIRE_HOLDS &&
            !(entry->conditions[i] = parse_code(context, &kernel->requirements[i].subject)))
            return false;
    entry->call = parse_code(context, &kernel->call);
    return entry->call != NULL;
}

static bool load_kernel(Context *context, CompiledRule *entry)
{
    const Node *invocation = kernel_invocation(entry->call);
    if (invocation)
        entry->kernel_file = kernel_file_load(context, entry->rule, entry->is_builtin,
                                              invocation->call.callee->name);
    else
        diag_error(&context->diags, rule_text_span(context, &entry->rule->kernel.call, 0),
                   "'call' must be a call of the kernel's function, or '$X = call'");
    return entry->kernel_file != NULL;
}

static bool compile_rule(Context *context, CompiledRule *entry)
{
    entry->formula = formula_compile(context, entry->rule->formula);
    if (!entry->formula || !entry->rule->kernel.file)
        return entry->formula != NULL;
    return parse_kernel(context, entry) && check_kernel(context, entry) &&
           load_kernel(context, entry);
}

static bool add_rule(Context *context, CompiledRule entry, Catalogue *catalogue)
{
    const DiagTopic outer =
        diag_begin_topic(&context->diags, rule_topic(context->arena, entry.rule->id));
    if (compile_rule(context, &entry))
        VEC_PUSH(context->arena, *catalogue, entry);
    return diag_end_topic(&context->diags, outer);
}

bool catalogue_add_builtin(Context *context, Catalogue *catalogue)
{
    for (const Rule *rule = builtin_rules; rule->id; rule++)
        if (!add_rule(context, (CompiledRule){.rule = rule, .is_builtin = true}, catalogue))
            return false;
    return true;
}

static bool add_file(Context *context, const char *path, Catalogue *catalogue)
{
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    Rules rules = {0};
    const Source *source = context_read(context, path, (Span){0});
    if (source && rule_file_parse(context, source, &rules))
        FOR_EACH(const Rule, rule, rules)
            add_rule(context, (CompiledRule){.rule = rule}, catalogue);
    return diag_end_topic(&context->diags, outer);
}

bool catalogue_add_path(Context *context, const char *file_or_folder, Catalogue *catalogue)
{
    if (!is_folder(file_or_folder))
        return add_file(context, file_or_folder, catalogue);
    StringVec paths = {0};
    bool is_read = folder_list(context, file_or_folder, ".yaml .yml", &paths);
    FOR_EACH(const char *, path, paths)
        is_read &= add_file(context, *path, catalogue);
    return is_read;
}

bool catalogue_add_pattern(Context *context, const char *pattern, const char *fix,
                           Catalogue *catalogue)
{
    static const char path[] = "<pattern>";
    Formula *formula = ARENA_NEW(context->arena, Formula);
    *formula = (Formula){.kind = FORMULA_PATTERN, .text = {pattern, path, 1, 1, NULL}};
    Rule *rule = ARENA_NEW(context->arena, Rule);
    *rule = (Rule){.id = "-",
                   .message = pattern,
                   .tags = "",
                   .severity = "ERROR",
                   .metadata_json = "{}",
                   .fix = fix,
                   .path = path,
                   .line = 1,
                   .column = 1,
                   .formula = formula};
    CompiledRule entry = {.rule = rule};
    if (!compile_rule(context, &entry))
        return false;
    VEC_PUSH(context->arena, *catalogue, entry);
    return true;
}

bool catalogue_load(Context *context, const StringVec *rule_paths, Catalogue *catalogue)
{
    bool is_read = catalogue_add_builtin(context, catalogue);
    FOR_EACH(const char *, path, *rule_paths)
        is_read &= catalogue_add_path(context, *path, catalogue);
    return is_read;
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
