/* clashes.h - Refuses a run in which two names lead to one file that cannot serve both. */
#ifndef DRIVER_FILES_CLASHES_H
#define DRIVER_FILES_CLASHES_H

#include "driver/options/options.h"

/* The files of --with, less those that are translated or were given before. */
StringVec files_only_read(Context *context, const Options *options);

/* False, after an error, if an input is given twice, if two outputs share a file, or if one would
 * overwrite anything that is given or has been read so far. `products` says where the products go,
 * with NULL for standard output. */
bool check_clashes(Context *context, const Options *options, const StringVec *products);

/* After a forgotten value, as in `--report in.c`, an option would write over the user's source.
 * False after an error. `path` may be NULL. */
bool spares_sources(Context *context, const char *option, const char *path);

#endif
