#include "driver/files/path.h"

#include "support/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* A `..` climbs out of where a link leads, so the folders must be the real ones. */
static const char *in_real_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *folder = arena_string(arena, path, (size_t)(name - path));
    return format_string(arena, "%s/%s", path_absolute(arena, folder, true), name);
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
