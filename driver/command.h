/* command.h - The things that c2omp can be asked to do, chosen by the first word.
 * To add one, give it an id here, a row in command.c and its headings in options.def. */
#ifndef DRIVER_COMMAND_H
#define DRIVER_COMMAND_H

#include "support/context.h"

typedef enum { STATUS_SUCCESS, STATUS_FAILURE, STATUS_BAD_USAGE } ExitStatus;

/* Bits, so that an option can belong to several. */
typedef enum {
    COMMAND_TRANSLATE = 1 << 0,
    COMMAND_MATCH = 1 << 1,
    COMMAND_VERIFY = 1 << 2,
    COMMAND_TUNE = 1 << 3,
} CommandId;

typedef struct Program Program;

typedef struct {
    CommandId id;
    const char *word;                    /* NULL for the one that needs none */
    const char *title;                   /* for messages: "c2omp match" */
    const char *usage, *statuses;        /* what --help says before and after the options */
    ExitStatus (*run)(Program *program); /* its last messages are left in the diagnostics */
} Command;

/* `*words` are those after the program's name, up to a NULL. Steps over the command's own. */
const Command *command_choose(Context *context, const char *const **words);

/* The first that has one of these bits. */
const Command *command_with_id(unsigned ids);

#endif
