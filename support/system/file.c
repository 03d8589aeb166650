#include "support/system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_all(int descriptor, size_t limit, Text *content)
{
    char chunk[64 * 1024];
    for (;;) {
        const ssize_t length = read(descriptor, chunk, sizeof chunk);
        if (length == 0)
            return 0;
        if (length < 0 && errno != EINTR)
            return errno;
        if (length > 0)
            text_add_bytes(content, chunk, (size_t)length);
        if (content->length > limit)
            return EFBIG;
    }
}

int file_read(const char *path, size_t limit, Text *content)
{
    if (!path)
        return read_all(STDIN_FILENO, limit, content);
    const int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return errno;
    const int error = read_all(descriptor, limit, content);
    close(descriptor);
    return error;
}

const char *file_identity(Arena *arena, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return format_string(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

/* Only what ends a regular file can be taken back. */
static void take_back(int descriptor, size_t length)
{
    struct stat status;
    const off_t end = lseek(descriptor, 0, SEEK_CUR);
    if (length && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size == end && ftruncate(descriptor, end - (off_t)length) == 0)
        lseek(descriptor, 0, SEEK_END);
}

static int write_all(int descriptor, const Text *content)
{
    for (size_t done = 0; done < content->length;) {
        const ssize_t length = write(descriptor, content->bytes + done, content->length - done);
        const int error = length < 0 ? errno : 0;
        if (error == EAGAIN) { /* the caller has left it non-blocking */
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (error && error != EINTR) {
            take_back(descriptor, done);
            return error;
        }
        if (length > 0)
            done += (size_t)length;
    }
    return 0;
}

static int write_and_close(int descriptor, const Text *content)
{
    if (descriptor < 0)
        return errno;
    const int error = write_all(descriptor, content);
    return close(descriptor) != 0 && !error ? errno : error;
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* A symbolic link stays, and the file that it names is replaced or made. NULL for a circle. */
static const char *follow_links(Arena *arena, const char *path)
{
    enum { MAX_LINKS = 40 };
    for (int links = 0; links <= MAX_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return path;
        path = format_string(arena, "%.*s%.*s", *target == '/' ? 0 : folder_length(path), path,
                             (int)length, target);
    }
    return NULL;
}

/* Only root may give a file away, but others may keep its group. */
static bool copy_owner(int descriptor, const struct stat *status)
{
    return fchown(descriptor, status->st_uid, status->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, status->st_gid) == 0;
}

int file_stage(Arena *arena, const char *path, const Text *content, StagedFile *staged)
{
    *staged = (StagedFile){path, NULL, content};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return EISDIR;
    if (exists && access(path, W_OK) != 0)
        return errno;
    if (exists && !S_ISREG(status.st_mode))
        return 0;

    staged->path = follow_links(arena, path);
    if (!staged->path)
        return ELOOP;
    char *temporary =
        format_string(arena, "%.*s.c2omp-XXXXXX", folder_length(staged->path), staged->path);
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    staged->temporary = temporary;
    if (exists)
        copy_owner(descriptor, &status);
    fchmod(descriptor, exists ? status.st_mode & 07777 : new_file_mode());
    const int error = write_and_close(descriptor, content);
    if (error)
        file_discard(staged);
    return error;
}

int file_commit(const StagedFile *staged)
{
    if (!staged->temporary)
        return write_and_close(open(staged->path, O_WRONLY), staged->content);
    return rename(staged->temporary, staged->path) == 0 ? 0 : errno;
}

void file_discard(const StagedFile *staged)
{
    if (staged->temporary)
        unlink(staged->temporary);
}

int file_write(Arena *arena, const char *path, const Text *content)
{
    StagedFile staged;
    int error = file_stage(arena, path, content, &staged);
    if (!error && (error = file_commit(&staged)))
        file_discard(&staged);
    return error;
}

int file_append(const char *path, const Text *content)
{
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_APPEND, 0666), content);
}

int file_print(const Text *content)
{
    /* Some file systems tell of a full disk only when a descriptor is closed. */
    return content->length ? write_and_close(dup(STDOUT_FILENO), content) : 0;
}
