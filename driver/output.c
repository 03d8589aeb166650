#include "driver/output.h"

#include "support/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef VEC(StagedFile) StagedFiles;

/* Passes on whether `error` is 0. */
static bool check(Context *context, const char *path, int error)
{
    if (error && error != EPIPE)
        diag_error(&context->diags, (Span){0}, "cannot write '%s': %s", path ? path : "<stdout>",
                   strerror(error));
    return !error;
}

static bool stage_files(Context *context, const Outputs *outputs, StagedFiles *staged)
{
    FOR_EACH(const Output, output, *outputs) {
        if (!output->path)
            continue;
        StagedFile file;
        const int error = file_stage(context->arena, output->path, output->content, &file);
        if (!check(context, output->path, error))
            return false;
        VEC_PUSH(context->arena, *staged, file);
    }
    return true;
}

/* Devices, pipes and standard output. Writing them may well fail, so it comes before renaming. */
static bool write_streams(Context *context, const Outputs *outputs, const StagedFiles *staged)
{
    FOR_EACH(const StagedFile, file, *staged)
        if (!file->temporary && !check(context, file->path, file_commit(file)))
            return false;
    FOR_EACH(const Output, output, *outputs)
        if (!output->path && !check(context, NULL, file_print(output->content)))
            return false;
    return true;
}

bool outputs_deliver(Context *context, const Outputs *outputs)
{
    StagedFiles staged = {0};
    bool ok = stage_files(context, outputs, &staged) && write_streams(context, outputs, &staged);
    FOR_EACH(const StagedFile, file, staged) {
        if (ok && file->temporary)
            ok = check(context, file->path, file_commit(file));
        if (!ok)
            file_discard(file);
    }
    return ok;
}

/* Equal for two paths to one file, which need not exist yet. NULL for a device or pipe. */
static const char *destination_identity(Arena *arena, const char *path)
{
    if (access(path, F_OK) == 0)
        return file_identity(arena, path);
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *folder = realpath(format_string(arena, "%.*s.", (int)(name - path), path), NULL);
    const char *identity = folder ? format_string(arena, "%s/%s", folder, name) : path;
    free(folder);
    return identity;
}

bool is_same_file(Arena *arena, const char *a, const char *b)
{
    const char *first = destination_identity(arena, a), *second = destination_identity(arena, b);
    return first && second && strcmp(first, second) == 0;
}
