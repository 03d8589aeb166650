/* file.h - Whole files, in and out.
 * Functions that return int give 0 or an errno value. */
#ifndef SUPPORT_SYSTEM_FILE_H
#define SUPPORT_SYSTEM_FILE_H

#include "support/text.h"

/* Reads standard input if `path` is NULL. Gives EFBIG beyond `limit` bytes. */
int file_read(const char *path, size_t limit, Text *content);

/* Equal for two paths to one file. NULL unless it is a regular file: a header that is a device or
 * a pipe could block for ever. */
const char *file_identity(Arena *arena, const char *path);

/* Writing takes two steps, so that several files can be replaced together or not at all. */
typedef struct {
    const char *path;
    const char *temporary; /* NULL for a device or pipe, which is written in the second step */
    const Text *content;
} StagedFile;

int file_stage(Arena *arena, const char *path, const Text *content, StagedFile *staged);
int file_commit(const StagedFile *staged);
void file_discard(const StagedFile *staged);

/* Both steps, for a file alone. */
int file_write(Arena *arena, const char *path, const Text *content);

/* Adds to the end, in one piece even if others do the same. */
int file_append(const char *path, const Text *content);

/* Writes to standard output. If that is a file and fills up, what did fit is taken back. */
int file_print(const Text *content);

#endif
