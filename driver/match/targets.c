#include "driver/match/targets.h"

#include "support/folder.h"

#include <stdlib.h>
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
