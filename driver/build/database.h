/* database.h - The entries of a compile_commands.json. */
#ifndef DRIVER_BUILD_DATABASE_H
#define DRIVER_BUILD_DATABASE_H

#include "driver/build/meaning.h"

typedef struct {
    const char *path; /* of its file, from the current folder */
    bool is_c;
    Meaning meaning;
} Entry;

typedef VEC(Entry) Entries;

/* `path` is the file or its folder. False after an error. */
bool database_read(Context *context, const char *path, Entries *entries);

#endif
