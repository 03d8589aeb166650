#include "driver/files/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_GIBIBYTES = 2, MAX_FILES = 200000 };

/* The folders that we are in, by which a link that leads in a circle is known. */
typedef struct Ancestor {
    dev_t device;
    ino_t inode;
    const struct Ancestor *outer;
} Ancestor;

typedef struct {
    Diagnostics *diags;
    Arena arena;
    int64_t bytes, files;
} Copier;

static StringVec list_names(Arena *arena, const char *path)
{
    StringVec names = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return names;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            VEC_PUSH(arena, names, format_string(arena, "%s", entry->d_name));
    closedir(folder);
    return names;
}

static bool copy_bytes(int from, int to)
{
    char chunk[64 * 1024];
    for (ssize_t length; (length = read(from, chunk, sizeof chunk));)
        for (ssize_t done = 0, step; done != length; done += step)
            if (length < 0 || (step = write(to, chunk + done, (size_t)(length - done))) < 0)
                return false;
    return true;
}

/* Gives 0 or an errno value. */
static int copy_file(const char *from, const char *to, const struct stat *status)
{
    const int source = open(from, O_RDONLY);
    if (source < 0)
        return 0;
    const int copy = open(to, O_WRONLY | O_CREAT | O_EXCL, (status->st_mode & 0777) | 0600);
    int error = copy >= 0 && copy_bytes(source, copy) ? 0 : errno;
    if (!error)
        futimens(copy, (struct timespec[]){status->st_atim, status->st_mtim});
    if (copy >= 0 && close(copy) != 0 && !error)
        error = errno;
    close(source);
    return error;
}

static bool is_among(const Ancestor *folder, const struct stat *status)
{
    return folder && ((folder->device == status->st_dev && folder->inode == status->st_ino) ||
                      is_among(folder->outer, status));
}

static bool copy(Copier *copier, const char *from, const char *to, const Ancestor *outer)
{
    struct stat status;
    if (stat(from, &status) != 0 || is_among(outer, &status))
        return true;
    copier->bytes += status.st_size;
    if (copier->bytes > (int64_t)MAX_GIBIBYTES << 30 || ++copier->files > MAX_FILES) {
        diag_error(copier->diags, (Span){0},
                   "the current folder holds over %d GiB or %d files, too much to copy for each "
                   "trial; keep large data elsewhere, and name it by an absolute path",
                   MAX_GIBIBYTES, MAX_FILES);
        return false;
    }
    const int error = S_ISREG(status.st_mode) ? copy_file(from, to, &status)
                      : S_ISDIR(status.st_mode) && mkdir(to, 0700) != 0 ? errno
                                                                        : 0;
    if (error) {
        diag_error(copier->diags, (Span){0}, "cannot copy '%s' to '%s': %s", from, to,
                   strerror(error));
        return false;
    }
    Arena *arena = &copier->arena;
    const StringVec names = S_ISDIR(status.st_mode) ? list_names(arena, from) : (StringVec){0};
    const Ancestor here = {status.st_dev, status.st_ino, outer};
    FOR_EACH(const char *const, name, names)
        if (!is_one_of(*name, ".git .hg .svn") &&
            !copy(copier, format_string(arena, "%s/%s", from, *name),
                  format_string(arena, "%s/%s", to, *name), &here))
            return false;
    return true;
}

bool tree_copy(Context *context, const char *from, const char *to, const char *shunned)
{
    Copier copier = {.diags = &context->diags};
    struct stat status = {0};
    const bool shuns = shunned && stat(shunned, &status) == 0;
    const bool is_copied =
        copy(&copier, from, to, shuns ? &(Ancestor){status.st_dev, status.st_ino, NULL} : NULL);
    arena_free(&copier.arena);
    return is_copied;
}

void tree_remove(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        unlink(path);
        return;
    }
    chmod(path, 0700);
    Arena arena = {0};
    const StringVec names = list_names(&arena, path);
    FOR_EACH(const char *const, name, names)
        tree_remove(format_string(&arena, "%s/%s", path, *name));
    arena_free(&arena);
    rmdir(path);
}
