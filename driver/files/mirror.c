#include "driver/files/mirror.h"

#include "driver/files/path.h"

#include <string.h>

/* The length, with its last slash, of the deepest folder that `path` shares with all `files`. */
static size_t shared_length(const char *path, const StringVec *files)
{
    size_t length = strlen(path);
    FOR_EACH(const char *const, file, *files) {
        size_t same = 0;
        while (same < length && (*file)[same] == path[same])
            same++;
        length = same;
    }
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

/* A link inside the current folder is mirrored under its own name. An absolute path may reach that
 * folder through a link, as $PWD can, so there the links above the file are followed. */
static const char *place_of(Arena *arena, const char *file)
{
    if (*file != '/')
        return path_absolute(arena, file, false);
    const char *name = strrchr(file, '/');
    const char *folder = arena_string(arena, file, (size_t)(name + 1 - file));
    return format_string(arena, "%s%s", path_absolute(arena, folder, true), name);
}

StringVec mirror_paths(Arena *arena, const char *folder, const StringVec *files)
{
    StringVec paths = {0};
    FOR_EACH(const char *const, file, *files)
        VEC_PUSH(arena, paths, place_of(arena, *file));

    const char *here = format_string(arena, "%s/", path_absolute(arena, ".", true));
    size_t root_length = shared_length(here, &paths);
    if (root_length < strlen(here) && paths.count)
        root_length = shared_length(paths.items[0], &paths);

    const char *separator = ends_with(folder, "/") ? "" : "/";
    FOR_EACH(const char *, path, paths)
        *path = format_string(arena, "%s%s%s", folder, separator, *path + root_length);
    return paths;
}
