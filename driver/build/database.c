#include "driver/build/database.h"

#include "driver/build/quoting.h"
#include "driver/files/path.h"
#include "driver/options/option_table.h"
#include "support/formats/json_reader.h"
#include "support/system/folder.h"

#include <string.h>
#include <sys/utsname.h>

/* NULL after an error. */
static const char *string_member(Diagnostics *diags, const Json *entry, const char *key)
{
    const Json *member = json_member(entry, key);
    if (!member || member->kind != JSON_STRING)
        diag_error(diags, (member ? member : entry)->span, "each entry needs a string \"%s\"", key);
    return member ? member->text : NULL;
}

/* False after an error. */
static bool read_words(Context *context, const Json *entry, StringVec *words)
{
    Diagnostics *diags = &context->diags;
    const Json *list = json_member(entry, "arguments");
    if (!list) {
        const char *command = string_member(diags, entry, "command");
        if (command && !split_words(context->arena, command, QUOTED_FOR_SHELL, words))
            diag_error(diags, json_member(entry, "command")->span, "a quote is not closed");
        return !diags->failed;
    }
    if (list->kind != JSON_ARRAY)
        diag_error(diags, list->span, "\"arguments\" must be a list of strings");
    FOR_EACH(const Json *const, item, list->items) {
        if ((*item)->kind != JSON_STRING)
            diag_error(diags, (*item)->span, "\"arguments\" must be a list of strings");
        VEC_PUSH(context->arena, *words, (*item)->text);
    }
    return !diags->failed;
}

/* The build may have gone through `c2omp cc`. */
static StringVec without_our_options(Arena *arena, const StringVec *words)
{
    StringVec kept = {0};
    FOR_EACH(const char *const, word, *words)
        if (!option_find(COMMAND_CC, *word) ||
            (starts_with(*word, "--target=") && !is_one_of(*word, "--target=cpu --target=gpu")))
            VEC_PUSH(arena, kept, *word);
    return kept;
}

/* Such as x86_64-linux-gnu, with or without a compiler's name after it. */
static bool is_our_target(const char *name)
{
    struct utsname host;
    return uname(&host) == 0 && starts_with(name, host.machine) && !strstr(name, "mingw") &&
           !strstr(name, "windows") && !strstr(name, "x32");
}

/* No compiler is asked here, so what only it could tell is an obstacle. */
static void judge_target(Arena *arena, const Invocation *invocation, Meaning *meaning)
{
    bool is_command = true; /* `ccache gcc` is two words */
    FOR_EACH(const Argument, argument, invocation->arguments) {
        const char *name = argument->name, *base = path_base_name(name);
        is_command &= argument->role == ROLE_OTHER_INPUT;
        const char *target = starts_with(name, "--target=") ? strchr(name, '=') + 1
                             : strcmp(name, "-target") == 0 ? argument->value
                             : is_command && strstr(base, "-gcc") && !starts_with(base, "musl") &&
                                     !starts_with(base, "c89") && !starts_with(base, "c99")
                                 ? base
                                 : NULL;
        if (target && !is_our_target(target))
            meaning->obstacle = format_string(arena, "'%s' may have other types", target);
        if (starts_with(name, "--sysroot") || starts_with(name, "-isysroot") ||
            starts_with(name, "-iwithprefix"))
            meaning->obstacle = format_string(arena, "%s changes the system's headers", name);
    }
    meaning->preprocess.omits_host_directories = invocation_find(invocation, "-nostdinc") != NULL;
}

/* -x may say so, whatever the file is called; but g++ takes even a .c file for C++. */
static bool compiles_c(Arena *arena, const Invocation *invocation, const char *folder,
                       const char *path)
{
    bool is_cplusplus = false, is_command = true, is_c = ends_with(path, ".c");
    FOR_EACH(const Argument, argument, invocation->arguments) {
        is_command &= argument->role == ROLE_OTHER_INPUT;
        is_cplusplus |= is_command && strstr(path_base_name(argument->name), "++");
        if (is_input(argument) && strcmp(path_within(arena, folder, argument->name), path) == 0)
            is_c = argument->role == ROLE_C_SOURCE;
    }
    return is_c && (!is_cplusplus || invocation_has_role(invocation, ROLE_LANGUAGE));
}

static bool read_entry(Context *context, const Json *json, const char *home, Entries *entries)
{
    Arena *arena = context->arena;
    const char *directory = string_member(&context->diags, json, "directory");
    const char *file = string_member(&context->diags, json, "file");
    StringVec words = {0};
    if (!directory || !file || !read_words(context, json, &words))
        return false;
    const char *folder = path_within(arena, home, directory),
               *path = path_within(arena, folder, file);
    const StringVec compilers = without_our_options(arena, &words);
    const Invocation invocation = invocation_read(arena, &compilers, folder);
    if (invocation_find(&invocation, "-cc1")) /* clang's call of itself */
        return true;
    Entry entry = {path, compiles_c(arena, &invocation, folder, path),
                   meaning_of(arena, &invocation, folder)};
    judge_target(arena, &invocation, &entry.meaning);
    VEC_PUSH(arena, *entries, entry);
    return true;
}

bool database_read(Context *context, const char *path, Entries *entries)
{
    Arena *arena = context->arena;
    if (is_folder(path))
        path = format_string(arena, "%s%scompile_commands.json", path,
                             ends_with(path, "/") ? "" : "/");
    const Source *source = context_read(context, path, (Span){0});
    const Json *list = source ? json_read(context, source) : NULL;
    if (!list)
        return false;
    if (list->kind != JSON_ARRAY) {
        diag_error(&context->diags, list->span, "a compilation database is a list of entries");
        return false;
    }
    const char *home = format_string(arena, "%s.", path_folder(arena, path));
    FOR_EACH(const Json *const, entry, list->items)
        if (!read_entry(context, *entry, home, entries))
            return false;
    return true;
}
