/* path.h - Where a path leads, whether or not anything is there yet. */
#ifndef DRIVER_FILES_PATH_H
#define DRIVER_FILES_PATH_H

#include "support/context.h"

/* The two parts of a path. The folder is empty, or ends in a slash. */
const char *path_folder(Arena *arena, const char *path);
const char *path_base_name(const char *path);

/* The absolute path with no `.` or `..`; the root is "". If `follows_links`, it has no symbolic
 * links either. Otherwise only those are followed that a `..` climbs out of. */
const char *path_absolute(Arena *arena, const char *path, bool follows_links);

/* The path that `path` means in `folder`, or in the current folder if that is NULL. */
const char *path_within(Arena *arena, const char *folder, const char *path);

/* The absolute path, or what follows the current folder in it. */
const char *path_from_here(Arena *arena, const char *path);

/* The relative path to `target` from the folder that holds `file`. */
const char *path_from_beside(Arena *arena, const char *file, const char *target);

/* Equal for two paths to one regular file, or to one place where there is no file yet.
 * NULL for anything else, such as a device. */
const Name *path_identity(Context *context, const char *path);

#endif
