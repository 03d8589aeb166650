#include "driver/files/output.h"

#include "support/system/file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef VEC(StagedFile) StagedFiles;

/* Passes on whether `error` is 0. */
static bool check(Context *context, const char *path, int error)
{
    if (error)
        diag_error(&context->diags, (Span){0}, "cannot write '%s': %s", path ? path : "<stdout>",
                   strerror(error));
    return !error;
}

/* Adds the folders that it made to `made`, outermost first. */
static bool make_folders(Context *context, const Outputs *outputs, StringVec *made)
{
    FOR_EACH(const Output, output, *outputs) {
        const char *slash = output->makes_folders ? output->path : NULL;
        while (slash && (slash = strchr(slash + 1, '/'))) {
            const char *folder =
                arena_string(context->arena, output->path, (size_t)(slash - output->path));
            if (mkdir(folder, 0777) == 0)
                VEC_PUSH(context->arena, *made, folder);
            else if (errno != EEXIST)
                return check(context, output->path, errno);
        }
    }
    return true;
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

/* Ctrl-C must not leave temporary files, or some files replaced and others not. Gives the old mask.
 */
static sigset_t hold_signals(void)
{
    static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t held, old;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++)
        sigaddset(&held, interruptions[i]);
    sigprocmask(SIG_BLOCK, &held, &old);
    return old;
}

static bool has_stream(const Outputs *outputs, const StagedFiles *staged)
{
    FOR_EACH(const StagedFile, file, *staged)
        if (!file->temporary)
            return true;
    return staged->count < outputs->count;
}

bool outputs_deliver(Context *context, const Outputs *outputs)
{
    StagedFiles staged = {0};
    StringVec made = {0};
    const sigset_t mask = hold_signals();
    bool ok = make_folders(context, outputs, &made) && stage_files(context, outputs, &staged);
    if (ok && has_stream(outputs, &staged)) { /* which may wait for ever */
        sigprocmask(SIG_SETMASK, &mask, NULL);
        ok = write_streams(context, outputs, &staged);
        hold_signals();
    }
    FOR_EACH(const StagedFile, file, staged) {
        if (ok && file->temporary)
            ok = check(context, file->path, file_commit(file));
        if (!ok)
            file_discard(file);
    }
    while (!ok && made.count)
        rmdir(made.items[--made.count]);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return ok;
}

bool check_writable(Context *context, const char *path)
{
    StagedFile staged;
    const Text empty = text_new(context->arena);
    const int error = path ? file_stage(context->arena, path, &empty, &staged) : 0;
    if (error)
        diag_error(&context->diags, (Span){0}, "cannot write '%s': %s", path, strerror(error));
    else if (path)
        file_discard(&staged);
    return !error;
}
