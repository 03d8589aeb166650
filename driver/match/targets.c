#include "driver/match/targets.h"

#include "support/system/folder.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_folder(Context *context, const char *folder, const char *extensions,
                       StringVec *paths)
{
    const size_t before = paths->count;
    const DiagTopic outer = diag_begin_topic(&context->diags, NULL);
    if (folder_list(context, folder, extensions, paths) && paths->count == before)
        diag_warning(&context->diags, (Span){0}, "no file in '%s' ends in one of: %s", folder,
                     extensions);
    diag_end_topic(&context->diags, outer);
}

static bool is_link(const char *path)
{
    struct stat status;
    return path && lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* Not the inode: a fix replaces a file, and so reaches only one of its hard links. */
static bool is_first_name(Names *real_paths, const char *path)
{
    const size_t before = real_paths->count;
    char *real = path ? realpath(path, NULL) : NULL;
    intern_string(real_paths, real ? real : path ? path : "");
    free(real);
    return real_paths->count > before;
}

static void drop_repeats(StringVec *paths)
{
    Arena scratch = {0};
    Names real_paths = {.arena = &scratch};
    bool *is_kept = ARENA_ARRAY(&scratch, bool, paths->count);
    for (size_t i = 0; i < paths->count; i++)
        is_kept[i] = !is_link(paths->items[i]) && is_first_name(&real_paths, paths->items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++)
        if (is_kept[i] || is_first_name(&real_paths, paths->items[i]))
            paths->items[kept++] = paths->items[i];
    paths->count = kept;
    arena_free(&scratch);
}

StringVec targets_list(Context *context, const StringVec *operands, const char *extensions)
{
    StringVec paths = {0};
    FOR_EACH(const char *const, operand, *operands) {
        if (*operand && is_folder(*operand))
            add_folder(context, *operand, extensions, &paths);
        else
            VEC_PUSH(context->arena, paths, *operand);
    }
    drop_repeats(&paths);
    return paths;
}

/* As in Semgrep, a glob may fit any run of the path's parts: `tests`, `*.h` or `lib/old`. */
static bool fits_glob(Arena *arena, const char *glob, const char *path)
{
    glob = arena_string(arena, glob, strlen(glob) - ends_with(glob, "/"));
    for (size_t start = 0; path[start]; start++) {
        if (start && path[start - 1] != '/')
            continue;
        for (size_t end = start + 1; path[end - 1]; end++)
            if ((!path[end] || path[end] == '/') &&
                fnmatch(glob, arena_string(arena, path + start, end - start), FNM_PATHNAME) == 0)
                return true;
    }
    return false;
}

static bool fits_any(Arena *arena, const StringVec *globs, const char *path)
{
    FOR_EACH(const char *const, glob, *globs)
        if (fits_glob(arena, *glob, path))
            return true;
    return false;
}

static bool is_wanted(Arena *arena, const Options *options, const char *path)
{
    if (!path || (!fits_any(arena, &options->excluded, path) &&
                  (!options->included.count || fits_any(arena, &options->included, path))))
        return true;
    FOR_EACH(const char *const, operand, options->inputs)
        if (*operand && strcmp(*operand, path) == 0)
            return true;
    return false;
}

void targets_filter(Arena *arena, const Options *options, StringVec *paths)
{
    size_t kept = 0;
    FOR_EACH(const char *const, path, *paths)
        if (is_wanted(arena, options, *path))
            paths->items[kept++] = *path;
    paths->count = kept;
}
