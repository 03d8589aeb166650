/* side_file.h - Assertions kept apart from sources that may not be edited.
 * Each line is an address and then what a pragma would say:
 *     step:2.1       independent     # a loop, by its site id
 *     solver.c:42    noalias(a, b)   # a loop or function, by its line
 *     util.c:norm    pure            # a function; any name or id may have a file before it */
#ifndef ANALYSIS_ASSERTIONS_SIDE_FILE_H
#define ANALYSIS_ASSERTIONS_SIDE_FILE_H

#include "support/context.h"
#include "support/map.h"

/* A loop or function that entries may address. */
typedef struct {
    const char *name;  /* its site id or name */
    Position position; /* of its keyword or name */
    bool owns_line;    /* no loop comes before it there */
    /* Where it is first declared, which tells it from others of its name. 0 if it has external
     * linkage, and so has no such twin. */
    Position origin;
} Addressee;

typedef struct SideEntry SideEntry;
struct SideEntry {
    Span span;
    const char *address;
    const char *file;          /* the part of the address that names a file, or NULL */
    const char *file_identity; /* if that file is found from the side file's folder */
    const char *key;           /* the rest of the address */
    const char *assertions;
    SideEntry *same_key; /* the next entry that has it */

    Addressee match;   /* the first; its name is NULL until there is one */
    bool is_fulfilled; /* all its assertions have found their place */
};

typedef VEC(SideEntry *) SideEntries;

typedef struct {
    Context *context;
    SideEntries entries;
    Map first_with_key, last_with_key;
    StringVec names_seen;
} SideFiles;

/* False after an error. */
bool side_files_read(Context *context, const StringVec *paths, SideFiles *side);

/* The entries that address it. One that has matched something else is an error. */
SideEntries side_entries_for(SideFiles *side, Addressee addressee);

bool side_entry_names_line(const SideEntry *entry);

/* Reports the first entry that is not fulfilled. */
void side_files_check(const SideFiles *side);

#endif
