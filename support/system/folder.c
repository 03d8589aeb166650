#include "support/system/folder.h"

#include "support/system/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool read_names(Context *context, const char *folder, StringVec *names)
{
    DIR *stream = opendir(folder);
    if (!stream) {
        diag_error(&context->diags, (Span){0}, "cannot read '%s': %s", folder, strerror(errno));
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (entry->d_name[0] != '.')
            VEC_PUSH(context->arena, *names, format_string(context->arena, "%s", entry->d_name));
    closedir(stream);
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

bool folder_list(Context *context, const char *folder, const char *extensions, StringVec *paths)
{
    StringVec names = {0};
    bool is_read = read_names(context, folder, &names);
    FOR_EACH(const char *, name, names) {
        const char *path = format_string(context->arena, "%s%s%s", folder,
                                         ends_with(folder, "/") ? "" : "/", *name);
        const char *extension = strrchr(*name, '.');
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            is_read &= folder_list(context, path, extensions, paths);
        else if (extension && is_one_of(extension, extensions) &&
                 file_identity(context->arena, path))
            VEC_PUSH(context->arena, *paths, path);
    }
    return is_read;
}
