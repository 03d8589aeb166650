#include "driver/match/testing/pairing.h"

#include "driver/match/targets.h"
#include "support/system/file.h"
#include "support/system/folder.h"

#include <string.h>

/* With its dot; the empty end of the path if there is none. */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

/* Where the name that a test shares with its rule file ends. */
static const char *end_of_name(const char *path)
{
    return ends_with(path, TEST_ENDING) ? path + strlen(path) - strlen(TEST_ENDING)
                                        : extension_of(path);
}

/* The path up to `cut`, and then `ending`. NULL if there is no such file. */
static const char *with_ending(Arena *arena, const char *path, const char *cut, const char *ending)
{
    const char *other = format_string(arena, "%.*s%s", (int)(cut - path), path, ending);
    return file_identity(arena, other) ? other : NULL;
}

static const char *sibling(Arena *arena, const char *path, const char *ending)
{
    return with_ending(arena, path, end_of_name(path), ending);
}

const char *fixed_file_of(Arena *arena, const char *target)
{
    if (!target)
        return NULL;
    const char *extension = extension_of(target);
    return with_ending(arena, target, extension, format_string(arena, ".fixed%s", extension));
}

static bool is_fixed_file(const char *path)
{
    return path && (ends_with(path, ".fixed.c") || ends_with(path, ".fixed.h"));
}

static bool is_rule_file(const char *path)
{
    return path && is_one_of(extension_of(path), RULE_EXTENSIONS);
}

static void add_pair(Arena *arena, Pairings *pairings, const char *rule_file, const char *target)
{
    Pairing pairing = {.target = target};
    if (rule_file)
        VEC_PUSH(arena, pairing.rule_files, rule_file);
    VEC_PUSH(arena, *pairings, pairing);
}

static void pair_rule_file(Context *context, const char *path, Pairings *pairings,
                           StringVec *untested)
{
    Arena *arena = context->arena;
    static const char *const endings[] = {TEST_ENDING, ".c", ".h"};
    const char *target = NULL;
    for (size_t i = 0; !target && i < COUNT_OF(endings); i++)
        target = sibling(arena, path, endings[i]);
    if (target)
        add_pair(arena, pairings, path, target);
    else if (context_read(context, path, (Span){0}))
        VEC_PUSH(arena, *untested, path);
}

static void pair_target(Arena *arena, const char *path, Pairings *pairings)
{
    const char *rule_file = path ? sibling(arena, path, ".yaml") : NULL;
    if (path && !rule_file)
        rule_file = sibling(arena, path, ".yml");
    add_pair(arena, pairings, rule_file, path);
}

static Pairings pair_with_neighbours(Context *context, const StringVec *operands,
                                     StringVec *untested)
{
    const StringVec paths = targets_list(context, operands, RULE_EXTENSIONS);
    Pairings pairings = {0};
    FOR_EACH(const char *const, path, paths) {
        if (is_rule_file(*path))
            pair_rule_file(context, *path, &pairings, untested);
        else if (!is_fixed_file(*path))
            pair_target(context->arena, *path, &pairings);
    }
    return pairings;
}

/* How many of their last names, folders too, two paths share, extensions aside. */
static size_t shared_names(const char *one, const char *other)
{
    size_t shared = 0;
    for (const char *a = end_of_name(one), *b = end_of_name(other);; a--, b--) {
        const bool starts_a = a == one || a[-1] == '/', starts_b = b == other || b[-1] == '/';
        shared += starts_a && starts_b;
        if (a == one || b == other || a[-1] != b[-1])
            return shared;
    }
}

/* Its place among the rule files, or their number if none has the target's name. */
static size_t find_namesake(const StringVec *rule_files, const char *target)
{
    size_t best = rule_files->count, most = 0;
    for (size_t i = 0; target && i < rule_files->count; i++) {
        const size_t shared = shared_names(rule_files->items[i], target);
        if (shared > most) {
            best = i;
            most = shared;
        }
    }
    return best;
}

static Pairings pair_by_name(Context *context, const StringVec *rules, const StringVec *operands,
                             StringVec *untested)
{
    Arena *arena = context->arena;
    const StringVec rule_files = targets_list(context, rules, RULE_EXTENSIONS);
    const StringVec targets = targets_list(context, operands, C_EXTENSIONS);
    bool *is_tested = ARENA_ARRAY(arena, bool, rule_files.count + 1); /* the last: all are */
    Pairings pairings = {0};
    FOR_EACH(const char *const, target, targets) {
        if (is_fixed_file(*target))
            continue;
        const size_t namesake = find_namesake(&rule_files, *target);
        is_tested[namesake] = true;
        if (namesake < rule_files.count)
            add_pair(arena, &pairings, rule_files.items[namesake], *target);
        else
            VEC_PUSH(arena, pairings, (Pairing){*target, rule_files});
    }
    for (size_t i = 0; i < rule_files.count && !is_tested[rule_files.count]; i++)
        if (!is_tested[i])
            VEC_PUSH(arena, *untested, rule_files.items[i]);
    return pairings;
}

Pairings pair_tests(Context *context, const Options *options, StringVec *untested)
{
    Arena *arena = context->arena;
    const bool has_rules = options->rule_files.count || options->patterns.count;
    StringVec rules = {0}, targets = {0};
    FOR_EACH(const char *const, path, options->rule_files)
        VEC_PUSH(arena, rules, *path);
    FOR_EACH(const char *const, path, options->inputs) {
        const bool gives_rules = is_rule_file(*path) || (!has_rules && *path && is_folder(*path));
        StringVec *side = gives_rules ? &rules : &targets;
        VEC_PUSH(arena, *side, *path);
    }
    if (!targets.count && options->patterns.count)
        VEC_PUSH(arena, targets, NULL);
    if (!targets.count && !rules.count)
        VEC_PUSH(arena, rules, ".");

    if (targets.count && (rules.count || options->patterns.count))
        return pair_by_name(context, &rules, &targets, untested);
    return pair_with_neighbours(context, targets.count ? &targets : &rules, untested);
}
