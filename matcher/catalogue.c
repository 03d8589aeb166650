#include "matcher/catalogue.h"

#include "matcher/nest/nest_rule.h"
#include "matcher/rules/builtin_rules.h"
#include "matcher/rules/formula.h"
#include "matcher/rules/rule_file.h"
#include "matcher/rules/unbound.h"
#include "support/algorithms/spelling.h"
#include "support/map.h"
#include "support/system/file.h"
#include "support/system/folder.h"

#include <string.h>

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
        diag_error(
            &context->diags, rule_text_span(context, &entry->rule->kernel.call, 0),
            "'call' must be a call of the kernel's function, or '$X = call', with no semicolon");
    return entry->kernel_file != NULL;
}

static bool compile_rule(Context *context, CompiledRule *entry)
{
    entry->formula = formula_compile(context, entry->rule->formula);
    if (!entry->formula || !entry->rule->kernel.file)
        return entry->formula != NULL;
    return parse_kernel(context, entry) && load_kernel(context, entry) &&
           compile_nest_rule(context, entry);
}

typedef struct {
    Context *context;
    Catalogue *catalogue;
    Names ids;
    Map rule_with_id;              /* the first */
    size_t c_count, foreign_count; /* of the rules read, by their language */
} Loader;

/* Gives the rule that had the id before, or NULL. */
static const Rule *claim_id(Loader *loader, const Rule *rule)
{
    const Name *id = intern_string(&loader->ids, rule->id);
    const Rule *first = map_get(&loader->rule_with_id, id);
    if (!first)
        map_set(loader->context->arena, &loader->rule_with_id, id, rule);
    return first;
}

static Loader loader_new(Context *context, Catalogue *catalogue)
{
    Loader loader = {.context = context, .catalogue = catalogue, .ids.arena = context->arena};
    FOR_EACH(const CompiledRule, entry, *catalogue)
        claim_id(&loader, entry->rule);
    return loader;
}

/* A file may be named twice: by itself, say, and as part of a folder. */
static bool is_same_rule(Arena *arena, const Rule *a, const Rule *b)
{
    if (!a->at || !b->at)
        return false;
    const char *first = file_identity(arena, a->path), *second = file_identity(arena, b->path);
    return first && second && strcmp(first, second) == 0;
}

/* A rule of the user's goes on working when a later release builds in one with its id. */
static void displace_builtin(Loader *loader, const Rule *rule)
{
    Catalogue *catalogue = loader->catalogue;
    size_t kept = 0;
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (entry->is_builtin && strcmp(entry->rule->id, rule->id) == 0)
            map_set(loader->context->arena, &loader->rule_with_id,
                    intern_string(&loader->ids, rule->id), NULL);
        else
            catalogue->items[kept++] = *entry;
    catalogue->count = kept;
}

/* Rules that search may share an id if their files differ, as in Semgrep. A kernel rule may not:
 * its id says which change is made, in --accept and in the report. */
static void add_rule(Loader *loader, CompiledRule entry)
{
    Context *context = loader->context;
    const Rule *rule = entry.rule, *first = claim_id(loader, rule);
    if (first && !first->at && !entry.is_builtin) {
        displace_builtin(loader, rule);
        first = claim_id(loader, rule);
    }
    if (first && is_same_rule(context->arena, first, rule))
        return;
    const DiagTopic outer = diag_begin_topic(&context->diags, rule_topic(context->arena, rule->id));
    if (first && (first->kernel.file || rule->kernel.file))
        diag_error(&context->diags, (Span){rule->at, rule->at},
                   "there is already a rule with this id, at %s:%u, and a kernel rule cannot "
                   "share one",
                   first->path, first->line);
    else if (compile_rule(context, &entry) && check_metavariables(context, &entry))
        VEC_PUSH(context->arena, *loader->catalogue, entry);
    diag_end_topic(&context->diags, outer);
}

bool catalogue_add_builtin(Context *context, Catalogue *catalogue)
{
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    Loader loader = loader_new(context, catalogue);
    for (const Rule *rule = builtin_rules; rule->id; rule++)
        add_rule(&loader, (CompiledRule){.rule = rule, .is_builtin = true});
    for (Computation each = COMPUTATION_NONE + 1; each < COMPUTATION_END; each++)
        if (!claim_id(&loader, computation_rule(each)))
            VEC_PUSH(
                context->arena, *catalogue,
                (CompiledRule){computation_rule(each), .is_builtin = true, .computation = each});
    return diag_end_topic(&context->diags, outer);
}

static void add_file(Loader *loader, const char *path)
{
    Context *context = loader->context;
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    const Source *source = context_read(context, path, (Span){0});
    const RuleFile file = source ? rule_file_parse(context, source) : (RuleFile){0};
    FOR_EACH(const Rule, rule, file.rules)
        add_rule(loader, (CompiledRule){.rule = rule});
    loader->c_count += file.rules.count;
    loader->foreign_count += file.foreign_count;
    diag_end_topic(&context->diags, outer);
}

bool catalogue_add_path(Context *context, const char *file_or_folder, Catalogue *catalogue)
{
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    StringVec paths = {0};
    if (is_folder(file_or_folder))
        folder_list(context, file_or_folder, ".yaml .yml", &paths);
    else
        VEC_PUSH(context->arena, paths, file_or_folder);
    Loader loader = loader_new(context, catalogue);
    FOR_EACH(const char *, path, paths)
        add_file(&loader, *path);
    if (!paths.count)
        diag_error(&context->diags, (Span){0}, "there is no .yaml or .yml file in '%s'",
                   file_or_folder);
    else if (loader.foreign_count && !loader.c_count)
        diag_error(&context->diags, (Span){0},
                   "no rule in '%s' is for C: 'languages' must include c", file_or_folder);
    return diag_end_topic(&context->diags, outer);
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
    if (!compile_rule(context, &entry) || !check_metavariables(context, &entry))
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
    Suggestion suggestion = {.typed = tag};
    suggestion_offer(&suggestion, "none");
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (entry->rule->kernel.file) {
            suggestion_offer(&suggestion, entry->rule->id);
            suggestion_offer_each(context->arena, &suggestion, entry->rule->tags);
        }
    diag_error(&context->diags, (Span){0}, "--kernels: no kernel has the tag '%s'%s", tag,
               suggestion_hint(context->arena, &suggestion));
    FOR_EACH(const CompiledRule, entry, *catalogue)
        if (entry->rule->kernel.file)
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
        if (is_wanted[i] || !catalogue->items[i].rule->kernel.file)
            catalogue->items[kept++] = catalogue->items[i];
    catalogue->count = kept;
    return true;
}
