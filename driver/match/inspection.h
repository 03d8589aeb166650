/* inspection.h - What the rules find in one file, and what they could not look at.
 * Search rules see the file as it is written. Kernel rules see it as a translation would. */
#ifndef DRIVER_MATCH_INSPECTION_H
#define DRIVER_MATCH_INSPECTION_H

#include "driver/program.h"

typedef struct {
    Finding finding; /* a binding of a kernel rule has a spelling, but no bytes */
    const Unit *unit;
    const char *doubt; /* of a kernel rule: why its kernel is only proposed; else NULL */
    size_t number;     /* in the order of finding */
} Result;

typedef enum {
    GAP_UNREADABLE,     /* the whole file */
    GAP_UNPARSED,       /* the bytes of `span` */
    GAP_WORK_LIMIT,     /* some matches of `rule` */
    GAP_MISSING_HEADER, /* the matches of kernel rules that depend on it */
    GAP_NO_NORMAL_FORM, /* all matches of kernel rules */
} GapKind;

/* Something that the search has missed. Each is also among the context's messages. */
typedef struct {
    GapKind kind;
    const char *message;
    bool is_error;
    Span span;
    const Rule *rule;
} Gap;

typedef struct {
    Context *context;     /* of this file alone */
    const char *path;     /* as it is shown */
    const Source *source; /* NULL if it cannot be read as text */
    VEC(Result) results;  /* in source order, the longer first */
    VEC(Gap) gaps;
    size_t silenced; /* results that were dropped for a `nosemgrep` */
} Inspection;

/* Applies the program's catalogue to a file, or to standard input if `path` is NULL. All the memory
 * comes from `arena`. */
Inspection inspect_file(const Program *program, const char *path, Arena *arena);

/* The rule's message, with the bound code in place of its metavariables. */
const char *result_message(const Result *result);

#endif
