#include "driver/files/path.h"

#include "support/system/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *path_folder(Arena *arena, const char *path)
{
    return arena_string(arena, path, (size_t)(path_base_name(path) - path));
}

const char *path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Replaces `path` by the real path of `target`, if that exists. */
static void resolve_into(Text *path, const char *target)
{
    char *real = realpath(target, NULL);
    if (real) {
        text_truncate(path, 0);
        text_add(path, strcmp(real, "/") == 0 ? "" : real);
    }
    free(real);
}

static void climb(Text *path)
{
    resolve_into(path, path->bytes);
    const char *slash = strrchr(path->bytes, '/');
    text_truncate(path, slash ? (size_t)(slash - path->bytes) : 0);
}

const char *path_absolute(Arena *arena, const char *path, bool follows_links)
{
    Text result = text_new(arena);
    if (*path != '/')
        resolve_into(&result, ".");
    while (*(path += strspn(path, "/"))) {
        const size_t length = strcspn(path, "/");
        if (length == 2 && starts_with(path, "..")) {
            climb(&result);
        } else if (length != 1 || *path != '.') {
            text_add_char(&result, '/');
            text_add_bytes(&result, path, length);
            if (follows_links)
                resolve_into(&result, result.bytes);
        }
        path += length;
    }
    return result.bytes;
}

const char *path_within(Arena *arena, const char *folder, const char *path)
{
    if (!folder)
        return path;
    return path_from_here(arena, *path == '/' ? path : format_string(arena, "%s/%s", folder, path));
}

const char *path_from_here(Arena *arena, const char *path)
{
    const char *here = path_absolute(arena, ".", true), *whole = path_absolute(arena, path, false);
    const size_t length = strlen(here);
    if (strcmp(whole, here) == 0)
        return ".";
    return starts_with(whole, here) && whole[length] == '/' ? whole + length + 1
           : *whole                                         ? whole
                                                            : "/";
}

/* A `..` climbs out of where a link leads, so the folders must be the real ones. */
static const char *in_real_folder(Arena *arena, const char *path)
{
    return format_string(arena, "%s/%s", path_absolute(arena, path_folder(arena, path), true),
                         path_base_name(path));
}

const char *path_from_beside(Arena *arena, const char *file, const char *target)
{
    const char *from = in_real_folder(arena, file), *to = in_real_folder(arena, target);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    Text path = text_new(arena);
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        text_add(&path, "../");
    text_add(&path, to + shared);
    return path.bytes;
}

const Name *path_identity(Context *context, const char *path)
{
    /* `new/../a.c` leads nowhere now, but to a.c once the folder has been made. */
    if (access(path, F_OK) != 0)
        path = path_absolute(context->arena, path, true);
    const char *identity = access(path, F_OK) == 0 ? file_identity(context->arena, path) : path;
    return identity ? intern_string(&context->names, identity) : NULL;
}
